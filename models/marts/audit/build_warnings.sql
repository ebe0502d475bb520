{#- macros/warnings.sql has the queries. -#}

{% for kind, (query, _) in warning_kinds().items() %}
    select
        '{{ kind }}' as kind,
        subject,
        message
    from ({{ query() }}) as warnings_{{ loop.index }}
    {{ 'union all' if not loop.last }}
{% endfor %}
order by kind, subject, message
