{{ config(materialized='view') }}

with

own as (
    select
        {{ clean_name('group_name') }} as group_name,
        kind,
        member,
        {{ replace_all('lower(code_system)', '[^a-z0-9]', '') }} as code_system
    from {{ input_table('groups') }}
),

listed as (select * from {{ ref('shipped_groups') }}),

nested as (
    select * from listed
    union all
    select
        'bleeding' as group_name,
        kind,
        member,
        code_system
    from listed
    where group_name = 'gastrointestinal bleeding'
),

shipped as (
    select * from nested
    union
    select
        group_name,
        kind,
        replace(replace(replace(member, 'ae', 'e'), 'oe', 'e'), 'tumour', 'tumor') as member,
        code_system
    from nested
    where kind = 'event' and code_system is null
)

select
    group_name,
    kind,
    member,
    case
        when code_system in ('icd9cm', 'icd10cm') then replace(code_system, 'cm', '')
        when code_system = 'snomedct' then 'snomed'
        when code_system in ('readv2', 'read2') then 'read'
        else nullif(code_system, '')
    end as code_system
from own

union

-- A user's group replaces the shipped one of the same name.
select shipped.* from shipped
left join own on shipped.group_name = own.group_name and shipped.kind = own.kind
where own.group_name is null
