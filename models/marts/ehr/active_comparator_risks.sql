with

members as {{ record_drug_members() }},

outcomes as (
    select * from {{ record_concepts('event') }} as events
    where level in ('reported', 'group')
),

-- A patient belongs to the first drug of the group that they took. One who started two on the same
-- day belongs to neither.
first_choices as (
    select
        members.name as drug_group,
        exposures.patient_key,
        exposures.drug_key,
        exposures.is_new_user
    from {{ ref('int_exposures') }} as exposures
    inner join members on exposures.drug_key = members.member_key and members.level = 'group'
    qualify count(*) over (
            partition by members.concept_key, exposures.patient_key order by exposures.first_date
            range between unbounded preceding and current row
        ) = 1
),

new_users as (
    select * from first_choices
    where is_new_user
),

arms as (
    select
        drug_group,
        drug_key,
        count(*) as n_exposed,
        cast(sum(count(*)) over (partition by drug_group) as bigint) - count(*)
            as comparator_exposed
    from new_users
    group by drug_group, drug_key
),

arm_cases as (
    select
        new_users.drug_group,
        new_users.drug_key,
        events.event_key,
        count(distinct new_users.patient_key) as n_cases
    from new_users
    inner join {{ starter_events() }} as events
        on new_users.patient_key = events.patient_key and new_users.drug_key = events.drug_key
    where events.day between 1 and {{ whole_number_var('risk_window_days', 1) }}
        and events.event_key in (select outcomes.concept_key from outcomes)
    group by new_users.drug_group, new_users.drug_key, events.event_key
),

group_cases as (
    select
        drug_group,
        event_key,
        cast(sum(n_cases) as bigint) as n_cases
    from arm_cases
    group by drug_group, event_key
),

counts as (
    select
        {{ quote_text(risk_dataset()) }} as dataset,
        arms.drug_group,
        drugs.name as drug,
        outcomes.name as event,
        outcomes.level as event_level,
        outcomes.description,
        coalesce(arm_cases.n_cases, 0) as n_cases,
        arms.n_exposed,
        group_cases.n_cases - coalesce(arm_cases.n_cases, 0) as comparator_cases,
        arms.comparator_exposed
    from arms
    inner join group_cases on arms.drug_group = group_cases.drug_group
    inner join {{ record_concepts('drug') }} as drugs on arms.drug_key = drugs.concept_key
    inner join outcomes on group_cases.event_key = outcomes.concept_key
    left join arm_cases
        on arms.drug_group = arm_cases.drug_group
        and arms.drug_key = arm_cases.drug_key
        and group_cases.event_key = arm_cases.event_key
    where arms.comparator_exposed > 0
),

ratios as (
    select
        *,
        1000e0 * n_cases / n_exposed as risk_per_1000,
        1000e0 * comparator_cases / comparator_exposed as comparator_risk_per_1000,
        {{ risk_ratio(
            'risk_ratio',
            'cast(n_cases as double)',
            'cast(n_exposed - n_cases as double)',
            'cast(comparator_cases as double)',
            'cast(comparator_exposed - comparator_cases as double)'
        ) }}
    from counts
)

-- With no case on the drug, the added halves alone would decide the ratio, often far above 1.
select
    dataset,
    drug_group,
    drug,
    event,
    event_level,
    description,
    n_cases,
    n_exposed,
    comparator_cases,
    comparator_exposed,
    risk_per_1000,
    comparator_risk_per_1000,
    if(n_cases = 0, 0e0, risk_ratio) as risk_ratio,
    if(n_cases = 0, 0e0, risk_ratio_lower) as risk_ratio_lower,
    risk_ratio_upper,
    risk_ratio_lower > 1 and n_cases >= {{ [var('min_reports') | int, 1] | max }}
        as is_risk_ratio_signal
from ratios
