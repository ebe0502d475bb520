with

steps as (
    {% for step in cohort_steps() %}
        select
            {{ loop.index }} as step_number,
            '{{ step }}' as step
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    entries.drug_group,
    entries.drug,
    steps.step_number,
    steps.step,
    count(*) filter (where entries.is_target and entries.steps_passed >= steps.step_number)
        as n_exposed,
    count(*) filter (where not entries.is_target and entries.steps_passed >= steps.step_number)
        as comparator_exposed
from {{ ref('int_cohort_entries') }} as entries
cross join steps
group by entries.drug_group, entries.drug, steps.step_number, steps.step
order by entries.drug_group, entries.drug, steps.step_number
