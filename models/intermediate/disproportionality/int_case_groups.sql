with

members as (
    select * from {{ ref('core_concept_members') }}
    where level != 'reported' and level not in {{ on_demand_levels() }}
),

-- There are too many products and routes to list the reports of any that no study names.
studied as (
    select concept_key as drug_key from {{ ref('core_concept_members') }}
    where level = 'product'
        and name in (select studies.drug_name from {{ ref('stg_definitions__studies') }} as studies)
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
    union all
{% endfor %}
select
    'drug' as side,
    drug_key as concept_key,
    false as is_scored,
    report_key
from ({{ narrowed_cases('studied', 'items.is_counted') }}) as narrowed
where report_key in (select reports.report_key from reports)
