{#- Of a covariate with more values than this, the rest are listed only where they matter. -#}
{%- set n_common = 10000 -%}

with

kinds as (
    select
        {% for name in standard_covariates() %}
            {{ name }},
            records_{{ name }},
        {% endfor %}
        dataset,
        whole_age,
        count(*) as n_reports
    from ({{ report_details() }}) as details
    group by all
),

spellings as (
    select
        dataset,
        covariate,
        name,
        spelling,
        false as is_column,
        count(*) as n_spelled
    from {{ ref('int_report_values') }}
    group by dataset, covariate, name, spelling

    {% for column, value in standard_values().items() %}
        union all
        select
            dataset,
            {{ value.covariate }} as covariate,
            {{ value.name }} as name,
            {{ value.spelling }} as spelling,
            {{ value.is_column }} as is_column,
            cast(sum(n_reports) as bigint) as n_spelled
        from kinds
        where {{ value.applies }}
        group by dataset, {{ column }}
    {% endfor %}
),

margins as (select * from {{ ref('int_report_margins') }}),

concept_counts as (
    select
        item_key as concept_key,
        sum(n_reports) as n_reports
    from margins
    group by item_key
    union all
    select
        concept_key,
        count(*) as n_reports
    from {{ ref('int_case_groups') }}
    group by concept_key
),

datasets as (
    select
        dataset,
        cast(sum(n_reports) as bigint) as n_reports
    from margins
    where side = 'all'
    group by dataset
),

-- A feature's topic is its covariate. That of `missing=sex` is sex.
features as (
    -- Spellings that differ only in case or spacing are one value, written the commonest way.
    select
        {{ hash_key(['dataset', 'covariate', 'name']) }} as feature_key,
        dataset,
        covariate,
        spelling as value,
        name,
        cast(null as string) as side,
        if(covariate = 'missing', spelling, covariate) as topic,
        is_column and count(*) over (partition by dataset, covariate, name) = 1 as is_column,
        sum(n_spelled) over (partition by dataset, covariate, name) as n_reports
    from spellings
    qualify
        row_number() over (
            partition by dataset, covariate, name order by n_spelled desc, spelling asc
        ) = 1

    union all

    select
        concepts.concept_key as feature_key,
        concepts.dataset,
        {{ group_covariate('concepts.side', 'concepts.level') }} as covariate,
        concepts.name as value,
        concepts.name,
        concepts.side,
        concepts.side as topic,
        false as is_column,
        coalesce(concept_counts.n_reports, 0) as n_reports
    from {{ ref('core_concepts') }} as concepts
    left join concept_counts on concepts.concept_key = concept_counts.concept_key
    where concepts.level not in {{ on_demand_levels() }} or concept_counts.n_reports > 0
),

topics as (
    select
        features.dataset,
        features.topic,
        count(*) as n_values,
        min(datasets.n_reports) as n_dataset,
        sum(features.n_reports) <= min(datasets.n_reports) as has_one_value
    from features
    inner join datasets on features.dataset = datasets.dataset
    group by features.dataset, features.topic
),

families as (
    select
        *,
        {{ covariate_family('topic') }} as family,
        bool_and(has_one_value or topic like '% range')
            over (partition by dataset, {{ covariate_family('topic') }}) as is_exclusive
    from topics
),

missing as (
    select * from features
    where covariate = 'missing'
)

select
    features.feature_key,
    features.dataset,
    features.covariate,
    features.value,
    features.name,
    cast(features.n_reports as bigint) as n_reports,
    families.n_dataset,
    missing.feature_key as missing_key,
    families.family,
    features.side is null and families.is_exclusive as is_exclusive,
    features.covariate != 'age'
    and not (features.covariate = 'product' and features.side is not null)
    and features.topic not like '% range'
    and (features.covariate != 'missing' or features.value != 'continent')
    -- Of ids and free text, a value this rare could not be over-represented anyway.
    and not (
        features.side is null
        and (length(features.value) > 100 or (families.n_values > 1000 and features.n_reports < 3))
    ) as is_scored,
    row_number() over (
        partition by features.dataset, features.covariate
        order by features.n_reports desc, features.value asc
    ) <= {{ n_common }} as is_common,
    -- Its reports are just those that have this value in a column of `core_cases`.
    features.is_column
from features
inner join families on features.dataset = families.dataset and features.topic = families.topic
left join missing
    on features.dataset = missing.dataset
    and missing.value = if(features.covariate = 'age', 'age_group', features.covariate)
