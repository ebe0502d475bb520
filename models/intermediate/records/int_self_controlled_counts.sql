{%- set controls = control_windows() -%}
{%- set windows = dict(controls, **risk_spans()) -%}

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
            ) as at_{{ name }},
        {% endfor %}
        is_group
    from {{ starter_periods() }} as starters
    group by drug_key, is_group
),

all_observed as (
    select
        {% for name in windows %}
            cast(sum(at_{{ name }}) as double) as all_at_{{ name }},
        {% endfor %}
        is_group
    from observed
    where not is_group
    group by is_group
),

cases as (
    select
        drug_key,
        {% for name, (first, last) in windows.items() %}
            bool_or(day between {{ first }} and {{ last }}) as in_{{ name }},
        {% endfor %}
        event_key
    from {{ starter_events() }} as events
    where day between {{ windows.values() | map('first') | min }}
        and {{ windows.values() | map('last') | max }}
    group by patient_key, drug_key, event_key
),

counts as (
    select
        drug_key,
        {% for name in windows %}
            count(*) filter (where in_{{ name }}) as n_{{ name }},
        {% endfor %}
        event_key
    from cases
    group by drug_key, event_key
),

around_start as (
    select
        event_key,
        sum(n_same_day) as all_same_day,
        sum(n_month_before) as all_month_before
    from counts
    where drug_key in (
            select observed.drug_key from observed
            where not observed.is_group
        )
    group by event_key
),

usual as (
    select
        counts.*,
        {% for name in windows %}
            observed.at_{{ name }},
        {% endfor %}
        observed.is_group,
        counts.n_same_day + counts.n_month_before as n_start,
        around_start.all_same_day * observed.at_same_day / all_observed.all_at_same_day
        + coalesce(
            around_start.all_month_before * observed.at_month_before
            / nullif(all_observed.all_at_month_before, 0),
            0
        ) as expected_start
    from counts
    inner join observed on counts.drug_key = observed.drug_key
    inner join around_start on counts.event_key = around_start.event_key
    cross join all_observed
),

-- A drug that is given for the event would inflate what is expected of every other drug, and hide
-- their effects. So it is part of the background for itself alone.
pairs as (
    select
        *,
        n_start >= 5 and n_start - 1 > 2 * expected_start + 3 * sqrt(expected_start) as is_given_for
    from usual
),

background as (
    select
        {% for name in windows %}
            sum(if(is_given_for, 0, n_{{ name }})) as n_{{ name }},
            sum(if(is_given_for, at_{{ name }}, 0)) as left_out_{{ name }},
        {% endfor %}
        event_key
    from pairs
    where not is_group
    group by event_key
),

expectations as (
    select
        pairs.drug_key,
        pairs.event_key,
        {% for name in windows %}
            pairs.n_{{ name }},
            coalesce(
                (background.n_{{ name }} + if(pairs.is_given_for, pairs.n_{{ name }}, 0e0))
                * pairs.at_{{ name }} / nullif(
                    all_observed.all_at_{{ name }} - background.left_out_{{ name }}
                    + if(pairs.is_given_for, pairs.at_{{ name }}, 0),
                    0
                ),
                0
            ) as expected_{{ name }},
        {% endfor %}
        exposed.n_exposed
    from pairs
    inner join exposed on pairs.drug_key = exposed.drug_key
    inner join background on pairs.event_key = background.event_key
    cross join all_observed
    where {% for name in risk_spans() %}pairs.n_{{ name }} + {% endfor %}0 > 0
),

-- A control window may raise what is expected but never lower it: doctors avoid a drug in those
-- who have just had the event, and that dip is no evidence of harm. Each ratio is shrunk by one
-- patient, so that one record cannot hide an effect. Adding to both counts, as IC does, would let
-- through the indications of a rare drug, whose expected counts are all far below 1.
controlled as (
    select
        *,
        greatest(
            {% for name in controls %}
                coalesce((n_{{ name }} - 1) / nullif(expected_{{ name }}, 0), 0),
            {% endfor %}
            1e0
        ) as control_ratio
    from expectations
)

{% for dataset in risk_spans() %}
    select
        '{{ dataset }}' as dataset,
        drug_key,
        event_key,
        n_{{ dataset }} as n_risk,
        expected_{{ dataset }} as expected_risk,
        {% for name in controls %}
            n_{{ name }},
            expected_{{ name }},
        {% endfor %}
        n_exposed,
        control_ratio
    from controlled
    where n_{{ dataset }} > 0
    {{ 'union all' if not loop.last }}
{% endfor %}
