{%- set arms = {'drug': 'is_target', 'comparator': 'not is_target'} -%}
{%- set keys = ['dataset', 'comparison_key', 'event_key'] -%}
{%- set min_overlap = 0.25 -%}

with

windows as ({{ risk_windows() }}),

outcomes as (
    select * from {{ record_concepts('event') }} as events
    where level in ('reported', 'group')
),

members as {{ cohort_members() }},

followed as (
    select
        windows.dataset,
        members.comparison_key,
        members.patient_key,
        members.is_target,
        members.stratum,
        members.start_date + windows.first_day as first_date,
        least(members.days_followed, windows.last_day) - windows.first_day + 1 as days
    from members
    inner join windows on members.days_followed >= windows.first_day
),

strata as (
    select
        dataset,
        comparison_key,
        {% for arm, is_in_arm in arms.items() %}
            count(*) filter (where {{ is_in_arm }}) as {{ arm }}_people,
            sum(if({{ is_in_arm }}, days, 0)) as {{ arm }}_days,
        {% endfor %}
        stratum
    from followed
    group by dataset, comparison_key, stratum
),

-- Each event has its own cohort: whoever had it before is left out, and a case's time ends with it.
-- Counting only what each event takes from the whole cohort gives them all at once.
first_events as (
    select
        followed.*,
        events.event_key,
        {{ days_between('followed.first_date', 'events.event_date') }} + 1 as day
    from followed
    inner join {{ first_outcomes() }} as events
        on followed.patient_key = events.patient_key
        and events.event_date < followed.first_date + followed.days
    where events.event_key in (select outcomes.concept_key from outcomes)
),

losses as (
    select
        dataset,
        comparison_key,
        event_key,
        {% for arm, is_in_arm in arms.items() %}
            count(*) filter (where {{ is_in_arm }} and day >= 1) as {{ arm }}_cases,
            count(*) filter (where {{ is_in_arm }} and day < 1) as {{ arm }}_earlier,
            sum(if({{ is_in_arm }}, days - greatest(day, 0), 0)) as {{ arm }}_days_lost,
        {% endfor %}
        stratum
    from first_events
    group by dataset, comparison_key, event_key, stratum
),

-- A stratum with no case adds nothing to the ratio.
cells as (
    select
        losses.*,
        strata.drug_days - losses.drug_days_lost as drug_days,
        strata.comparator_days - losses.comparator_days_lost as comparator_days
    from losses
    inner join strata
        on {{ same_columns('strata', 'losses', ['dataset', 'comparison_key', 'stratum']) }}
    where losses.drug_cases + losses.comparator_cases > 0
),

adjusted_sums as (
    select
        dataset,
        comparison_key,
        event_key,
        {{ rate_ratio_sums(
            'adjusted', 'drug_cases', 'drug_days', 'comparator_cases', 'comparator_days'
        ) }}
    from cells
    group by dataset, comparison_key, event_key
),

cohorts as (
    select
        dataset,
        {% for arm in arms %}
            sum({{ arm }}_people) as {{ arm }}_people,
            sum({{ arm }}_days) as {{ arm }}_days,
        {% endfor %}
        comparison_key
    from strata
    group by dataset, comparison_key
),

sums as (
    select
        losses.dataset,
        losses.comparison_key,
        {% for arm in arms %}
            {% for count, total in {
                'cases': 'sum(losses.ARM_cases)',
                'earlier': 'sum(losses.ARM_earlier)',
                'people': 'min(cohorts.ARM_people) - sum(losses.ARM_earlier)',
                'days': 'min(cohorts.ARM_days) - sum(losses.ARM_days_lost)'
            }.items() %}
                cast({{ total | replace('ARM', arm) }} as bigint) as all_{{ arm }}_{{ count }},
            {% endfor %}
        {% endfor %}
        losses.event_key
    from losses
    inner join cohorts on {{ same_columns('losses', 'cohorts', ['dataset', 'comparison_key']) }}
    group by losses.dataset, losses.comparison_key, losses.event_key
    having sum(losses.drug_cases + losses.comparator_cases) > 0
),

crude_sums as (
    select
        dataset,
        comparison_key,
        event_key,
        {{ rate_ratio_sums(
            'crude',
            'all_drug_cases', 'all_drug_days', 'all_comparator_cases', 'all_comparator_days'
        ) }}
    from sums
    group by dataset, comparison_key, event_key
),

-- Overlap is the share of the comparison's information that is left within the strata.
comparisons as (
    select
        comparison_key,
        drug_group,
        drug,
        drug_key,
        {{ repeatable_sum('if(is_target, weight, 0)') }} * count(*)
        / count(*) filter (where is_target) / count(*) filter (where not is_target) as overlap
    from members
    group by comparison_key, drug_group, drug, drug_key
),

imbalances as (
    select * from ({{ covariate_balance() }}) as balance
    where not is_balanced
    qualify
        row_number() over (
            partition by drug_group, drug
            order by round(abs(difference_after), 6) desc nulls last, covariate asc
        ) = 1
),

shared_effects as (
    select distinct
        scores.dataset,
        arms.comparison_key,
        scores.event_key
    from ({{ comparison_arms() }}) as arms
    inner join {{ ref('int_self_controlled_scores') }} as scores
        on arms.member_key = scores.drug_key
    where not arms.is_target and {{ is_ic_delta_signal('scores.ic_delta_lower') }}
),

ratios as (
    select
        sums.dataset,
        comparisons.drug_group,
        comparisons.drug,
        comparisons.drug_key,
        sums.event_key,
        sums.all_drug_cases as n_cases,
        sums.all_drug_people as n_exposed,
        sums.all_comparator_cases as comparator_cases,
        sums.all_comparator_people as comparator_exposed,
        1000e0 * sums.all_drug_cases / nullif(sums.all_drug_people, 0) as risk_per_1000,
        1000e0 * sums.all_comparator_cases / nullif(sums.all_comparator_people, 0)
            as comparator_risk_per_1000,
        {{ rate_ratio('risk_ratio', 'adjusted') }},
        {{ rate_ratio('crude_risk_ratio', 'crude') }},
        sums.all_drug_days / 365.25e0 as person_years,
        sums.all_comparator_days / 365.25e0 as comparator_person_years,
        sums.all_drug_earlier as n_with_history,
        sums.all_comparator_earlier as comparator_with_history,
        {{ detectable_ratio('adjusted_sums.adjusted_information') }} as detectable_ratio,
        comparisons.overlap,
        shared_effects.event_key is not null as comparator_has_signal,
        case
            when comparisons.overlap < {{ min_overlap }}
                then 'poor overlap: the two arms are different kinds of patient'
            when imbalances.covariate is not null then 'poor balance on ' || imbalances.covariate
        end as withheld_because
    from sums
    inner join adjusted_sums on {{ same_columns('sums', 'adjusted_sums', keys) }}
    inner join crude_sums on {{ same_columns('sums', 'crude_sums', keys) }}
    inner join comparisons on sums.comparison_key = comparisons.comparison_key
    left join imbalances on {{ same_columns('comparisons', 'imbalances', ['drug_group', 'drug']) }}
    left join shared_effects
        on {{ same_columns('sums', 'shared_effects', keys) }}
)

select
    *,
    coalesce(risk_ratio_lower > 1, false) and withheld_because is null
    and n_cases >= {{ [var('min_reports') | int, 1] | max }} as is_risk_ratio_signal,
    -- Of a drug's sound comparisons, the one that could detect the least speaks for it.
    withheld_because is null and risk_ratio is not null
    and row_number() over (
        partition by dataset, drug_key, event_key
        order by withheld_because is null desc, detectable_ratio asc nulls last, drug_group asc
    ) = 1 as is_preferred
from ratios
order by drug_key, event_key
