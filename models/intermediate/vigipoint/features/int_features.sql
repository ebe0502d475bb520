with

counts as (
    select
        feature_id,
        count(*) as n_reports
    from {{ ref('int_report_features') }}
    group by feature_id
),

datasets as (
    select
        dataset,
        count(*) as n_reports
    from {{ ref('int_numbered_reports') }}
    group by dataset
),

features as (
    select distinct
        sources.feature_id,
        sources.dataset,
        sources.covariate,
        sources.value,
        sources.kind,
        if(sources.covariate = 'missing', sources.value, sources.covariate) as field,
        coalesce(counts.n_reports, 0) as n_reports
    from {{ ref('int_feature_sources') }} as sources
    left join counts on sources.feature_id = counts.feature_id
),

-- A field is a covariate together with its being missing.
fields as (
    select
        features.dataset,
        features.field,
        count(*) as n_values,
        min(datasets.n_reports) as n_dataset,
        sum(features.n_reports) <= min(datasets.n_reports) as has_one_value
    from features
    inner join datasets on features.dataset = datasets.dataset
    group by features.dataset, features.field
),

described as (
    select
        features.*,
        -- Of ids and free text, a value this rare could not be over-represented anyway.
        features.kind = 'value' and (
            length(features.value) > 100 or (fields.n_values > 1000 and features.n_reports < 3)
        ) as is_free_text,
        fields.n_dataset,
        fields.has_one_value,
        missing.feature_id as missing_id,
        if(
            features.kind = 'value',
            {{ covariate_family('features.field') }},
            replace(features.kind, ' group', '')
        ) as family
    from features
    inner join fields on features.dataset = fields.dataset and features.field = fields.field
    left join features as missing
        on features.dataset = missing.dataset
        and missing.covariate = 'missing'
        and missing.value = if(features.covariate = 'age', 'age_group', features.covariate)
)

select
    feature_id,
    dataset,
    covariate,
    value,
    n_reports,
    n_dataset,
    missing_id,
    family,
    kind = 'value' and bool_and(has_one_value or field like '% range')
        over (partition by dataset, family) as is_exclusive,
    covariate != 'age'
    and field not like '% range'
    and (covariate != 'missing' or value != 'continent')
    and not is_free_text as is_scored
from described
