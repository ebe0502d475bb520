with

effects as (
    select * from {{ ref('int_controls') }}
    where kind = 'known effect'
)

{% for method in signal_methods() %}
    select
        dataset,
        drug,
        outcome as effect,
        '{{ method }}' as method,
        coalesce(is_{{ method }}_signal, false) as is_found,
        case
            when is_{{ method }}_signal then 'found'
            when status = 'seen' then 'no signal'
            else status
        end as status,
        {{ method }}_lower as lower_limit
    from effects
    where {{ method_applies(method) }}
    {{ 'union all' if not loop.last }}
{% endfor %}
