with

members as (
    select * from {{ ref('core_concept_members') }}
    where level not in ('reported', 'combination')
),

reports as {{ counted_reports() }}

-- A report counts once in a group, however many of the members it has.
{% for side in ['drug', 'event'] %}
    select distinct
        members.side,
        members.concept_key,
        {{ is_scored_level('members.level') }} as is_scored,
        items.report_key
    from {{ ref('core_case_' ~ side ~ 's') }} as items
    inner join members on items.{{ side }}_key = members.member_key
    where items.report_key in (select reports.report_key from reports)
        {{ 'and items.is_counted' if side == 'drug' }}
    {{ 'union all' if not loop.last }}
{% endfor %}
