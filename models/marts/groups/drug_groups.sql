with

-- ATC's `codeine and paracetamol` is an opioid, but paracetamol is not.
defined_drugs as (
    select * from {{ ref('int_defined_drugs') }}
    qualify count(*) over (partition by name) = 1 or ingredient = name
),

atc as (
    select
        lower(atc_code) as code,
        {{ clean_name('atc_name') }} as name
    from {{ input_table('atc') }}
),

named_members as (
    select
        'group' as level,
        group_name,
        {{ clean_name('member') }} as name
    from {{ ref('int_group_members') }}
    where kind = 'drug'

    {% for code_length in [1, 3, 4, 5] %}
        union all

        select
            'atc{{ loop.index }}' as level,
            concat_ws(' ', left(substances.code, {{ code_length }}), classes.name) as group_name,
            substances.name
        from atc as substances
        left join atc as classes on left(substances.code, {{ code_length }}) = classes.code
        where length(substances.code) = 7
    {% endfor %}
)

select
    members.level,
    members.group_name,
    defined_drugs.ingredient as drug
from named_members as members
inner join defined_drugs on members.name = defined_drugs.name

union

select
    'vaccine type' as level,
    lower(vaccines.vaccine_type) as group_name,
    ingredients.ingredient as drug
from {{ ref('stg_vaers__vaccines') }} as vaccines
inner join {{ ref('int_drug_ingredients') }} as ingredients
    on {{ clean_name('vaccines.name') }} = ingredients.name and ingredients.dataset = 'vaers'
where vaccines.vaccine_type is not null
