with

exposed as (
    select
        drug_key,
        count(*) as n_exposed
    from {{ ref('int_exposures') }}
    where is_new_user
    group by drug_key
),

all_exposed as (
    select sum(n_exposed) as n_exposed from exposed
    where drug_key in (select drugs.drug_key from {{ ref('int_ehr_drugs') }} as drugs)
),

-- The share of all drugs' starters who have the event in the risk window.
risks as (
    select
        counts.event_key,
        sum(counts.n_risk) / max(all_exposed.n_exposed) as risk
    from {{ ref('int_self_controlled_counts') }} as counts
    cross join all_exposed
    where counts.drug_key in (select drugs.drug_key from {{ ref('int_ehr_drugs') }} as drugs)
    group by counts.event_key
),

sets as (
    select distinct
        'drug' as side,
        drugs.level,
        drugs.name,
        cast(null as string) as description,
        drugs.set_key,
        coalesce(exposed.n_exposed, 0) as n_exposed,
        cast(null as double) as risk
    from {{ ref('int_ehr_drug_sets') }} as drugs
    left join exposed on drugs.set_key = exposed.drug_key

    union all

    select
        'event' as side,
        events.level,
        events.name,
        events.description,
        events.event_key as set_key,
        null as n_exposed,
        coalesce(risks.risk, 0) as risk
    from {{ ref('int_ehr_outcomes') }} as events
    left join risks on events.event_key = risks.event_key
    where events.level = 'reported' or {{ is_scored_level('events.level') }}
),

named as ({{ with_labels('sets') }}),

descriptions as (
    select
        side,
        level,
        description as name,
        name as code,
        set_key,
        risk
    from sets
    where level = 'reported' and description != name
),

described as ({{ with_labels('descriptions') }}),

labels as (
    {% for source, name, n_exposed in [
        ('named', 'name', 'n_exposed'), ('described', 'code', 'null')
    ] %}
        select
            side,
            label,
            level,
            {{ name }},
            set_key,
            {{ n_exposed }},
            risk,
            {{ loop.last | lower }} as is_description
        from {{ source }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

-- Of codes with one description, the commonest answers to it.
select * from labels
qualify
    row_number() over (
        partition by side, label order by is_description asc, risk desc, name asc
    ) = 1
