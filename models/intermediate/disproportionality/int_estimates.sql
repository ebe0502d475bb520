{{ config(materialized='revertible_view') }}

-- One branch for each method in macros/estimates.sql, so that a filter on the method reads only it.
{% for method, about in estimation_methods().items() %}
    select
        scores.dataset,
        scores.drug_key,
        scores.event_key,
        '{{ method }}' as method,
        cast(scores.n_cases as bigint) as n_cases,
        {% for end in ['', '_lower', '_upper'] %}
            {% set score = 'scores.' ~ method ~ end %}
            {{ 'power(2e0, %s)' | format(score) if about.is_log2 else score }} as estimate{{ end }},
        {% endfor %}
        scores.is_{{ method }}_signal as is_signal
    from {{ about.scores }} as scores
    where scores.{{ method }} is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
