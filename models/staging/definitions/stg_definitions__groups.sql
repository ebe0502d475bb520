with

own as (
    select
        {{ clean_name('group_name') }} as group_name,
        kind,
        member,
        {{ standard_code_system('code_system') }} as code_system
    from {{ source('definitions', 'groups') }}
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
),

atc as (
    select
        lower(atc_code) as code,
        {{ clean_name('atc_name') }} as name
    from {{ source('vocabularies', 'atc') }}
),

-- FDA lists a product's classes, so only a product of one substance says whose they are.
classified as (
    select distinct
        substances,
        classes
    from {{ source('vocabularies', 'products') }}
    where classes like '%[EPC]%' and substances not like '%;%'
),

places as ({{ whole_numbers(1, 40) }}),

-- They read like `Anti-coagulant [EPC], Thrombin Inhibitors [MoA]`.
fda_classes as (
    select
        classified.substances,
        split_part(classified.classes, ']', places.n) as class
    from classified
    cross join places
),

members as (
    select
        *,
        'group' as level,
        true as is_own
    from own

    union

    -- A user's group replaces the shipped one of the same name.
    select
        shipped.*,
        'group' as level,
        false as is_own
    from shipped
    left join own on shipped.group_name = own.group_name and shipped.kind = own.kind
    where own.group_name is null

    union

    select
        {{ clean_name(replace_all('class', '^,|.EPC$', '')) }} as group_name,
        'drug' as kind,
        lower(substances) as member,
        null as code_system,
        'epc' as level,
        false as is_own
    from fda_classes
    where class like '%[EPC'

    {% for code_length in [1, 3, 4, 5] %}
        union

        select
            concat_ws(' ', left(substances.code, {{ code_length }}), classes.name) as group_name,
            'drug' as kind,
            substances.name as member,
            null as code_system,
            'atc{{ loop.index }}' as level,
            false as is_own
        from atc as substances
        left join atc as classes on left(substances.code, {{ code_length }}) = classes.code
        where length(substances.code) = 7
    {% endfor %}
)

select
    kind as side,
    level,
    group_name,
    member,
    case when kind = 'drug' then {{ clean_name('member') }} end as drug_name,
    code_system,
    is_own
from members
