{#
    A drug narrowed to one product or route is a concept of the level `product`, with a name such as
    `opzelura [product]`, `diclofenac [topical]` or `voltaren [product] [topical]`.
#}

{% macro narrowed_name(drug, product, route) -%}
    concat(coalesce({{ product }} || ' [product]', {{ drug }}), coalesce(' [' || {{ route }} || ']', ''))
{%- endmacro %}

{# The levels whose reports are found when they are asked for, and never scored in advance. #}
{% macro on_demand_levels() -%}
    ('combination', 'product')
{%- endmacro %}

{# A route in a source's words, under the name that it has when read from a product's name. #}
{% macro standard_route(route) -%}
    {{ pvmart.route_of_plain(pvmart.plain_route(route)) }}
{%- endmacro %}

{# European terms end in `use`, as in `Oral use`. #}
{% macro plain_route(route) -%}
    replace(lower(trim({{ route }})), ' use', '')
{%- endmacro %}

{% macro route_of_plain(text) -%}
    case
        when {{ text }} in ('', 'unknown', 'unk', 'un', 'other', 'ot') then null
        {%- for name, patterns in {
            'intravenous': ['intravenous%', 'iv'], 'inhalation': ['respiratory%', 'inhal%'],
            'topical': ['cutaneous'], 'otic': ['auricular%'], 'oral': ['po', 'by mouth'],
            'subcutaneous': ['sc', 'sq'], 'intramuscular': ['im'], 'nasal': ['intranasal'],
            'ophthalmic': ['ocular']
        }.items() %}
        when {{ text }} like '{{ patterns | join("' or " ~ text ~ " like '") }}' then '{{ name }}'
        {%- endfor %}
        else {{ text }}
    end
{%- endmacro %}

{#
    For each row of `written`, which has `spelling_key` and `route`, one per ingredient if the
    product or the route is known. The source's own route outranks the one in the name.
#}
{% macro with_products(written, kept=[]) -%}
    select
        {%- for column in kept %} given.{{ column }},{% endfor %}
        drugs.dataset,
        drugs.ingredient,
        {{ pvmart.concept_key('drugs.dataset', "'drug'", 'drugs.ingredient') }} as drug_key,
        nullif(drugs.combination, drugs.ingredient) as combination,
        drugs.product,
        coalesce(given.standard_route, drugs.route) as route
    from (
        {#- In two steps, or each branch of the `case` would clean the text again. #}
        select *, {{ pvmart.route_of_plain('plain_route') }} as standard_route
        from (select *, {{ pvmart.plain_route('route') }} as plain_route from {{ written }}) as plain
    ) as given
    inner join {{ ref('core_drug_names') }} as drugs on given.spelling_key = drugs.spelling_key
    where coalesce(drugs.product, given.standard_route, drugs.route) is not null
{%- endmacro %}

{# The members of every narrowed drug that some report has. `groups` holds members of groups. #}
{% macro narrowed_members(groups) -%}
    with
    written as (
        select distinct spelling_key, route
        from ({{ pvmart.source_details('drug', with_strays=true) }}) as details
    ),

    taken as (select distinct * from ({{ pvmart.with_products('written') }}) as products),

    narrowed as (
        {%- for drug, product, route, needs_all in [
            ('ingredient', 'product', 'null', false), ('ingredient', 'product', 'route', false),
            ('ingredient', 'null', 'route', false), ('combination', 'null', 'route', true)
        ] %}
        select
            dataset, {{ drug }} as drug, cast({{ product }} as string) as product,
            cast({{ route }} as string) as route, drug_key,
            {{ needs_all | lower }} as needs_all
        from taken
        where {{ [drug, product, route] | reject('eq', 'null') | join(' is not null and ') }} is not null
        union
        {%- endfor %}
        select taken.dataset, grouped.group_name, null, taken.route, taken.drug_key, false
        from taken
        inner join {{ groups }} as grouped on taken.ingredient = grouped.name
        where grouped.side = 'drug' and grouped.level = 'group' and taken.route is not null
    ),

    named as (
        select distinct
            dataset, {{ pvmart.narrowed_name('drug', 'product', 'route') }} as name,
            drug_key, product, route, needs_all
        from narrowed
    )

    select
        dataset, 'drug' as side, 'product' as level, name, drug_key as member_key,
        case when needs_all then count(*) over (partition by dataset, name) else 1 end as n_needed,
        product, route
    from named
{%- endmacro %}

{# What `cases_with` gives for the narrowed drugs among `asked`. #}
{% macro narrowed_cases(asked, condition) -%}
    select members.concept_key as drug_key, items.report_key
    from {{ ref('core_case_products') }} as items
    inner join ({{ pvmart.members_of(asked, 'drug') }} and members.level = 'product') as members
        on items.drug_key = members.member_key
    where {{ condition }}
        and (members.product is null or members.product = items.product)
        and (members.route is null or members.route = items.route)
    group by members.concept_key, items.report_key
    having count(distinct items.drug_key) >= min(members.n_needed)
{%- endmacro %}
