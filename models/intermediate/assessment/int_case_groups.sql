with

sets as (
    select * from {{ ref('int_name_sets') }}
    where level != 'reported'
),

reports as (select * from {{ ref('int_counted_reports') }})

-- A report counts once in a group, however many of the members it has.
{% for side in ['drug', 'event'] %}
    select distinct
        sets.side,
        sets.set_key,
        items.report_key
    from {{ ref('int_case_' ~ side ~ 's') }} as items
    inner join sets on items.{{ side }}_key = sets.item_key and sets.side = '{{ side }}'
    where items.report_key in (select reports.report_key from reports)
        {{ 'and items.is_counted' if side == 'drug' }}
    {{ 'union all' if not loop.last }}
{% endfor %}
