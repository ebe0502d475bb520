{# Analysts' macros that find names, and the values by which reports can be restricted. #}

{# The drugs, products, groups and events whose names hold `text`, or failing that resemble it. #}
{% macro create_search_names() -%}
    {%- set typed = pvmart.clean_name('cast(text as varchar)') -%}
    {%- call pvmart.analyst_macro('search_names(text, n := 10)') -%}
        with
        held as materialized (
            select aliases.side, aliases.label, aliases.level, aliases.alias, aliases.concept_key,
                cast(null as varchar) as product
            from {{ ref('core_concept_aliases') }} as aliases
            where aliases.concept_key is not null and aliases.level != 'product'
                and not aliases.is_rolled_up and (aliases.alias = aliases.label or aliases.alias not like '%]')
                and (
                    contains(aliases.alias, {{ typed }})
                    or contains(aliases.alias, {{ pvmart.plain_term(typed) }})
                    or aliases.alias = trim(cast(text as varchar))
                    or (aliases.side = 'event' and contains(
                        {{ pvmart.either_spelling('aliases.alias') }}, {{ pvmart.either_spelling(typed) }}
                    ))
                )
            union all
            select aliases.side, aliases.label, aliases.level, everyday.words, aliases.concept_key, null
            from {{ ref('everyday_terms') }} as everyday
            inner join {{ ref('core_concept_aliases') }} as aliases on everyday.event = aliases.alias
            where aliases.side = 'event' and aliases.concept_key is not null
                and contains(' ' || everyday.words, ' ' || {{ typed }})
            union all
            select distinct 'drug', concepts.label, 'product', names.product, concepts.concept_key, names.product
            from {{ ref('core_drug_names') }} as names
            inner join {{ ref('core_concepts') }} as concepts
                on names.dataset = concepts.dataset and names.combination = concepts.name
            where contains(names.product, {{ typed }}) and names.product != concepts.name
                and concepts.side = 'drug' and concepts.level in ('reported', 'combination')
                and names.dataset != {{ pvmart.records_dataset() }}
        ),

        found as (
            select held.*, case
                when lower(held.alias) = {{ typed }} then 4
                when starts_with(held.alias, {{ typed }}) then 3
                when contains(held.alias, ' ' || {{ typed }}) then 2
                else 1
            end as closeness
            from held
            union all
            select aliases.side, aliases.label, aliases.level, aliases.alias, aliases.concept_key, null,
                jaro_winkler_similarity(aliases.alias, {{ typed }}) as closeness
            from {{ ref('core_concept_aliases') }} as aliases
            where aliases.concept_key is not null and closeness > 0.85
                and (aliases.is_suggested or (aliases.dataset = 'vaers' and aliases.level != 'product'))
                and not exists (select 1 from held)
        )

        select
            found.side,
            found.label as name,
            found.product,
            min(found.level) as level,
            first(found.alias order by found.closeness desc, found.alias != found.label, length(found.alias), found.alias)
                as matched,
            list_sort(list(distinct concepts.dataset)) as datasets
        from found
        inner join {{ ref('core_concepts') }} as concepts on found.concept_key = concepts.concept_key
        group by found.side, found.label, found.product
        {#- A name of its own comes before a drug that only one odd spelling of a report leads to. #}
        order by
            max(found.closeness + case when found.alias in (found.label, found.product) or found.closeness = 4 then 1.5 else 0 end) desc,
            bool_and(concepts.dataset = {{ pvmart.records_dataset() }}),
            min(found.level) = 'group' desc, found.product is not null,
            max(concepts.n_rows) desc nulls last, found.label, found.product, found.side
        limit n
    {%- endcall -%}
{%- endmacro %}

{# What each of a list of typed names means in each dataset that has it. #}
{% macro create_look_up() -%}
    {%- call pvmart.analyst_macro('look_up(kind, texts)') -%}
        with
        names as (select lower(kind) as side, unnest(cast(texts as varchar[])) as typed),

        meanings as materialized ({{ pvmart.meanings_of('names') }})

        select meanings.side, meanings.typed, meanings.dataset, meanings.label as name, meanings.level,
            cast(sum(items.n_rows) as bigint) as n_rows,
            list_sort(list(distinct coalesce(items.description, items.name)) filter (where items.name is not null))
                as members
        from meanings
        left join {{ ref('core_concept_members') }} as members on meanings.concept_key = members.concept_key
        left join {{ ref('core_concepts') }} as items on members.member_key = items.concept_key
        where meanings.concept_key is not null
        group by meanings.side, meanings.typed, meanings.dataset, meanings.label, meanings.level
        order by meanings.typed, meanings.dataset = {{ pvmart.records_dataset() }}, 6 desc nulls last, 3, 4
    {%- endcall -%}
{%- endmacro %}

{# Each `covariate=value` that the argument `features` can take. #}
{% macro create_feature_values() -%}
    {%- call pvmart.analyst_macro('feature_values()') -%}
        select known.dataset, known.covariate, known.value, known.n_reports
        from {{ ref('int_features') }} as known
        where known.n_reports > 0
    {%- endcall -%}
{%- endmacro %}
