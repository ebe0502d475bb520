{%- set windows = self_controlled_windows() -%}

with

exposed as ({{ count_new_users() }}),

-- Under observation on any day of the window. Asking for every day would drop those whom the event
-- killed. Of several periods that reach into a window, only the first counts.
observed as (
    select
        drug_key,
        {% for name, (first, last) in windows.items() %}
            count(*) filter (
                where first_day <= {{ last }} and last_day >= {{ first }}
                and coalesce(previous_last_day < {{ first }}, true)
            ) as n_at_{{ name }},
        {% endfor %}
        is_group
    from {{ ref('int_starter_periods') }}
    group by drug_key, is_group
),

all_observed as (
    select
        {% for name in windows %}
            sum(n_at_{{ name }}) as n_at_{{ name }},
        {% endfor %}
        is_group
    from observed
    where not is_group
    group by is_group
),

cases as (
    select distinct
        patient_key,
        drug_key,
        is_drug_group,
        event_key,
        case
            {% for first, last in windows.values() %}
                when day between {{ first }} and {{ last }} then {{ loop.index }}
            {% endfor %}
        end as window_number
    from {{ starter_events() }} as events
    where
    {% for first, last in windows.values() %}
            day between {{ first }} and {{ last }}
            {{ 'or' if not loop.last }}
    {% endfor %}
),

pairs as (
    select
        drug_key,
        is_drug_group,
        {% for name in windows %}
            count(*) filter (where window_number = {{ loop.index }})
                as n_{{ name }},
        {% endfor %}
        event_key
    from cases
    group by drug_key, is_drug_group, event_key
),

all_drugs as (
    select
        {% for name in windows %}
            cast(sum(n_{{ name }}) as double) as n_{{ name }},
        {% endfor %}
        event_key
    from pairs
    where not is_drug_group
    group by event_key
),

expectations as (
    select
        pairs.drug_key,
        pairs.event_key,
        {% for name in windows %}
            pairs.n_{{ name }},
            coalesce(
                all_drugs.n_{{ name }} * observed.n_at_{{ name }}
                / nullif(all_observed.n_at_{{ name }}, 0),
                0
            ) as expected_{{ name }},
        {% endfor %}
        exposed.n_exposed
    from pairs
    inner join exposed on pairs.drug_key = exposed.drug_key
    inner join observed on pairs.drug_key = observed.drug_key
    inner join all_drugs on pairs.event_key = all_drugs.event_key
    cross join all_observed
    where pairs.n_risk > 0
)

-- A control window may raise what is expected but never lower it: doctors avoid a drug in those
-- who have just had the event, and that dip is no evidence of harm.
select
    *,
    greatest(
        {% for name in windows if name != 'risk' %}
            coalesce(n_{{ name }} / nullif(expected_{{ name }}, 0), 0),
        {% endfor %}
        1e0
    ) as control_ratio
from expectations
