{%- set steps = [
    ('loaded', '0'),
    ('earlier version', 'n_versions - 1'),
    ('deleted', "if(exclusion = 'deleted', 1, 0)"),
    ('no counted drug', "if(exclusion = 'no counted drug', 1, 0)"),
    ('no event', "if(exclusion = 'no event', 1, 0)"),
    ('duplicate', "if(exclusion = 'duplicate', 1, 0)"),
    ('near duplicate', "if(exclusion = 'near duplicate', 1, 0)"),
    ('excluded by you', "if(exclusion = 'excluded by you', 1, 0)"),
] -%}

with

cases as (select * from {{ ref('core_cases') }}),

removals as (
    {% for step, removed in steps %}
        select
            dataset,
            {{ loop.index }} as step_number,
            '{{ step }}' as step,
            sum(n_versions) as n_loaded,
            sum({{ removed }}) as n_removed
        from cases
        group by dataset
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    dataset,
    step_number,
    step,
    cast(n_removed as bigint) as reports_removed,
    cast(
        n_loaded - sum(n_removed) over (partition by dataset order by step_number) as bigint
    ) as reports_left
from removals
order by dataset, step_number
