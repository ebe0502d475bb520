{#- A covariate needs this many people, and this share of an arm. The commonest are kept. -#}
{%- set min_people, min_share, max_covariates = 5, '0.005e0', 1000 -%}

with

members as (
    select
        *,
        count(*) over (partition by comparison_key, is_target) as n_arm,
        avg(floor(age)) over (partition by comparison_key) as mean_age
    from {{ ref('int_cohort_entries') }}
    where is_in_cohort
),

-- An event on the day of the start is mostly the reason for it, and so is part of the past.
past as (
    select
        patient_key,
        event_key as concept_key,
        'event' as kind,
        event_date as known_date
    from {{ first_outcomes() }} as outcomes
    union all
    select
        patient_key,
        drug_key as concept_key,
        'drug' as kind,
        first_date + 1 as known_date
    from {{ ref('int_exposures') }}
    where not is_group
),

history as (
    select
        members.comparison_key,
        members.patient_key,
        members.is_target,
        members.n_arm,
        past.concept_key,
        past.kind
    from members
    inner join past
        on members.patient_key = past.patient_key and members.start_date >= past.known_date
),

by_arm as (
    select
        comparison_key,
        concept_key,
        count(*) as n_people,
        cast(count(*) as double) / n_arm as share
    from history
    group by comparison_key, concept_key, is_target, n_arm
),

common as (
    select
        by_arm.comparison_key,
        by_arm.concept_key,
        concepts.label,
        max(by_arm.share) as share
    from by_arm
    inner join {{ ref('core_concepts') }} as concepts on by_arm.concept_key = concepts.concept_key
    group by by_arm.comparison_key, by_arm.concept_key, concepts.label
    having sum(by_arm.n_people) >= {{ min_people }} and max(by_arm.share) >= {{ min_share }}
),

chosen as (
    select * from common
    qualify
        rank() over (partition by comparison_key order by share desc, label asc)
        <= {{ max_covariates }}
),

covariates as (
    select
        history.comparison_key,
        history.patient_key,
        concat(history.kind, '=', chosen.label) as covariate,
        1e0 as value
    from history
    inner join chosen
        on history.comparison_key = chosen.comparison_key
        and history.concept_key = chosen.concept_key

    union all

    -- How much has been recorded stands for frailty, and for codes too rare to count alone.
    select
        comparison_key,
        patient_key,
        concat('earlier ', kind, 's (log)') as covariate,
        ln(1e0 + count(*)) as value
    from history
    group by comparison_key, patient_key, kind

    {% for covariate, value in {
        "'age'": 'coalesce(floor(age), round(mean_age), 0)',
        "concat('age band=', coalesce(cast(cast(floor(age / 5) * 5 as int) as string), 'unknown'))":
            1,
        "concat('sex=', coalesce(sex, 'unknown'))": 1,
        "concat('year=', year(start_date))": 1
    }.items() %}
        union all

        select
            comparison_key,
            patient_key,
            {{ covariate }} as covariate,
            {{ value }} as value
        from members
    {% endfor %}
),

-- The fit reads these numbers, which are in the same order on every engine, in place of the names.
numbered as (
    select
        covariate,
        cast(row_number() over (order by covariate) as int) as covariate_number
    from covariates
    group by covariate
)

select
    covariates.*,
    numbered.covariate_number,
    covariates.covariate in ('age', 'sex=F', 'earlier events (log)', 'earlier drugs (log)')
        as is_always_fitted
from covariates
inner join numbered on covariates.covariate = numbered.covariate
