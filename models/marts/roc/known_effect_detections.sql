with

effects as (
    select * from {{ ref('int_controls') }}
    where kind = 'known effect'
)

{% for method, about in estimation_methods().items() %}
    {% set is_found = "bool_or(method = '" ~ method ~ "' and is_signal)" %}
    select
        dataset,
        drug,
        outcome as effect,
        '{{ method }}' as method,
        coalesce({{ is_found }}, false) as is_found,
        case
            when {{ is_found }} then 'found'
            when min(status) = 'seen' then 'no signal'
            else min(status)
        end as status,
        {{ best_score(method ~ '_lower') }} as lower_limit
    from effects
    where {{ about.applies or 'true' }}
    group by dataset, drug, outcome
    {{ 'union all' if not loop.last }}
{% endfor %}
