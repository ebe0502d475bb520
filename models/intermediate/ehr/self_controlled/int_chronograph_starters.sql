{%- set months = whole_number_var('chronograph_months', 1, 120) -%}

with

-- A month that two periods share goes to the first.
spans as (
    select
        drug_key,
        is_group,
        greatest(
            {{ month_of_day('first_day') }},
            coalesce({{ month_of_day('previous_last_day') }} + 1, -{{ months }}),
            -{{ months }}
        ) as first_month,
        least({{ month_of_day('last_day') }}, {{ months }}) as last_month,
        count(*) as n_starters
    from {{ ref('int_starter_periods') }}
    group by all
),

months as (
    {% for month in range(-months, months + 1) %}
        select {{ month }} as month {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    spans.drug_key,
    spans.is_group,
    months.month,
    cast(sum(spans.n_starters) as bigint) as n_starters
from spans
inner join months on months.month between spans.first_month and spans.last_month
group by all
