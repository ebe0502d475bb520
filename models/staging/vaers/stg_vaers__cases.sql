with

versions as (
    select
        vaers_id,
        report_order,
        recvdate,
        onset_date as event_date,
        -- CAGE_MO is a fraction of a year, despite its name.
        coalesce(age_yrs, cage_yr + coalesce(cage_mo, 0)) as age,
        {{ standard_sex('sex') }} as sex,
        case when is_domestic and coalesce(upper(state), '') != 'FR' then 'US' end as country,
        died as is_fatal,
        l_threat as is_life_threatening,
        hospital or x_stay as is_hospitalized,
        disable as is_disabling,
        died or l_threat or hospital or x_stay or disable or birth_defect as is_serious
    from {{ source('vaers', 'data') }}
),

-- Follow-ups share the first report's id. An outcome on any of them is the case's outcome.
cases as (
    select
        vaers_id,
        {% for column in ['event_date', 'age', 'sex', 'country'] %}
            min_by({{ column }}, coalesce(report_order, 1))
            filter (where {{ column }} is not null) as {{ column }},
        {% endfor %}
        {% for outcome in ['serious', 'fatal', 'life_threatening', 'hospitalized', 'disabling'] %}
            coalesce(bool_or(is_{{ outcome }}), false) as is_{{ outcome }},
        {% endfor %}
        count(*) as n_versions,
        min(recvdate) as received_date
    from versions
    group by vaers_id
)

select
    *,
    'vaers' as dataset,
    -- Negative, to stay apart from the keys of FAERS.
    -vaers_id as report_key,
    cast(vaers_id as string) as report_id,
    cast(vaers_id as string) as case_id,
    false as is_deleted,
    case when received_date is not null then 'day' end as received_date_precision,
    case when event_date is not null then 'day' end as event_date_precision,
    cast(null as string) as reporter,
    cast(null as string) as report_type,
    cast(null as double) as weight_kg,
    cast(null as string) as sender,
    cast(null as string) as literature_reference
from cases
