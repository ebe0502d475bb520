with

codes as (
    select * from {{ ref('int_ehr_codes') }}
    where event is not null
),

members as (
    select * from {{ ref('event_groups') }}
    where {{ is_scored_level('level') }}
),

codings as (
    select
        code_key,
        code_system,
        stem
    from {{ ref('int_ehr_codings') }}
),

lengths as (
    {% for n in range(1, 8) %}
        select {{ n }} as n
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A Read or ICD code implies each of its ancestors. An ICD category has three characters, or four
-- among ICD-9's external causes.
ancestry as (
    select
        codings.*,
        lengths.n,
        left(codings.stem, lengths.n) as ancestor,
        if(codings.code_system = 'icd9' and codings.stem like 'E%', 4, 3) as category_length
    from codings
    inner join lengths on length(codings.stem) >= lengths.n
    where codings.code_system = 'read' or {{ is_icd('codings.code_system') }}
),

rolled_up as (
    select
        code_key,
        concat(code_system, ' ', n) as level,
        case
            when code_system = 'read' then rpad(ancestor, 5, '.')
            when n = category_length then ancestor
            else concat(left(ancestor, category_length), '.', substr(ancestor, category_length + 1))
        end as group_name
    from ancestry
    where {{ var('roll_up_codes') | as_bool | lower }}
    qualify case
            when code_system = 'read' then n < 5
            when n > category_length
                then max(length(stem)) over (partition by code_system, ancestor) > n
            else n = category_length
        end
),

matchable as (
    select
        code_key,
        code_system,
        ancestor as stem
    from ancestry
    union
    select * from codings
),

systems as (select distinct code_system from codings),

-- A member that names no system is tried in each, if it looks like a code and not like a word.
member_stems as (
    select
        members.level,
        members.group_name,
        systems.code_system,
        {{ code_stem('members.code', 'systems.code_system') }} as stem
    from members
    cross join systems
    where members.code_system = systems.code_system
        or (
            members.code_system in ('icd9', 'icd10') and systems.code_system = 'icd'
        )
        or (
            members.code_system is null and members.level = 'group'
            and {{ could_be_code('members.code', 'systems.code_system') }}
        )
),

memberships as (
    select * from rolled_up

    union

    select
        matchable.code_key,
        member_stems.level,
        member_stems.group_name
    from member_stems
    inner join matchable
        on member_stems.stem = matchable.stem
        and member_stems.code_system is not distinct from matchable.code_system

    union

    select
        codes.code_key,
        members.level,
        members.group_name
    from members
    inner join codes on members.event = codes.description
    where members.code_system is null
)

select
    code_key,
    {{ hash_key(['level', 'group_name']) }} as group_key,
    level,
    group_name,
    level not in (select members.level from members) as is_rolled_up
from memberships
