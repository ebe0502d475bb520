with

names as (
    select distinct
        covariate,
        value as typed
    from {{ ref('stg_definitions__studies') }}
    where value is not null
),

meant as ({{ features_meant('names') }}),

ids as (
    select typed from names
    where covariate in ('report_id', 'case_id', 'report or case id')
),

-- The default study's terms. MedDRA has renamed their group since the paper.
meddra_errors as (
    select name from {{ ref('core_group_members') }}
    where level = 'hlgt'
        and group_name like 'medication errors%'
        and name not in ('overdose', 'intentional overdose')
),

errors as (
    select name from meddra_errors
    union
    select event as name from {{ ref('medication_error_terms') }}
    where not exists (select 1 from meddra_errors)
)

select
    *,
    cast(null as bigint) as report_key
from meant

union all

select
    'medication error' as covariate,
    features.value as typed,
    features.dataset,
    features.feature_key,
    null as label,
    features.n_reports,
    1 as n_needed,
    null as report_key
from {{ ref('int_features') }} as features
inner join errors on features.covariate = 'event' and features.value = errors.name
where features.n_reports > 0

-- A case that does not count is known, but gives no report.
{% for column in ['report_id', 'case_id'] %}
    union all

    select
        '{{ column }}' as covariate,
        {{ column }} as typed,
        dataset,
        null as feature_key,
        null as label,
        1 as n_reports,
        1 as n_needed,
        if(exclusion is null, report_key, null) as report_key
    from {{ ref('core_cases') }}
    where {{ column }} in (select ids.typed from ids)
{% endfor %}
