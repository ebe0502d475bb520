with

copies as (
    select
        report_key,
        other_key,
        is_exact
    from {{ ref('core_case_matches') }}
    where is_excluded
    qualify row_number() over (partition by report_key order by score desc, other_key asc) = 1
),

-- The case that a copy matches may itself be a copy.
duplicates as (
    select
        copies.report_key,
        case when copies.is_exact then 'duplicate' else 'near duplicate' end as exclusion,
        coalesce(
            {% for step in range(4, 0, -1) %}
                step_{{ step }}.other_key,
            {% endfor %}
            copies.other_key
        ) as original_key
    from copies
    {% for step in range(1, 5) %}
        left join copies as step_{{ step }}
            on {{ 'copies' if loop.first else 'step_' ~ (step - 1) }}.other_key
            = step_{{ step }}.report_key
    {% endfor %}
)

select
    {% for column in case_shape() %}
        checked.{{ column }},
    {% endfor %}
    checked.year,
    checked.age_group,
    checked.n_pairs,
    checked.has_primary,
    {{ stratum_key() }} as stratum_key,
    coalesce(checked.exclusion, duplicates.exclusion) as exclusion,
    duplicates.original_key
from ({{ checked_cases() }}) as checked
left join duplicates on checked.report_key = duplicates.report_key
