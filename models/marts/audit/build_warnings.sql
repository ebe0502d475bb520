{#- Each query gives a `subject` and a `message`. macros/warnings.sql has them. -#}
{%- set warnings = {
    'rejected rows': rejected_row_warnings(),
    'health records': record_warnings(),
    'group member': group_member_warnings(),
    'watchlist': watchlist_warnings(),
    'control': control_warnings(),
    'notes': note_warnings()
} -%}

{% for kind, query in warnings.items() %}
    select
        '{{ kind }}' as kind,
        subject,
        message
    from ({{ query }}) as warnings_{{ loop.index }}
    {{ 'union all' if not loop.last }}
{% endfor %}
order by kind, subject, message
