{% for position in range(1, 6) %}
    select
        -vaers_id as report_key,
        symptom{{ position }} as term
    from {{ input_table('vaers_symptoms') }}
    where symptom{{ position }} is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
