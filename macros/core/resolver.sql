{#
    The one resolver of typed names. Studies, the watchlist, ROC and the analysts' macros all ask
    here, and `core_concept_aliases` has already settled which meaning of a name wins.
#}

{#
    One row per row of `names` (side, typed) and meaning, with the columns of the aliases. A name
    that is valid has a row with no dataset or concept even if no data has it.
#}
{% macro meanings_of(names, with_rolled_up_codes=false) -%}
    select distinct spellings.typed, aliases.*
    from (
        select asked.side, asked.typed, trim(asked.typed) as alias, true as is_exact
        from {{ names }} as asked
        union all
        select asked.side, asked.typed, {{ pvmart.clean_name('asked.typed') }}, false
        from {{ names }} as asked
    ) as spellings
    inner join {{ ref('core_concept_aliases') }} as aliases
        on spellings.side = aliases.side and spellings.alias = aliases.alias
    {#- Read codes that differ only in case are different events. #}
    where (spellings.is_exact or not aliases.is_code)
        {{- ' and not aliases.is_rolled_up' if not with_rolled_up_codes }}
    qualify rank() over (
        partition by spellings.side, spellings.typed, aliases.dataset order by spellings.is_exact desc
    ) = 1
{%- endmacro %}

{# Whether a row of the aliases stands for something in the data, or for a group. #}
{% macro is_in_use(aliases) -%}
    ({{ aliases }}.concept_key is not null or {{ aliases }}.level = 'group')
{%- endmacro %}

{# The labels to offer in place of an unknown name. #}
{% macro suggestions() -%}
    select distinct aliases.side, aliases.label
    from {{ ref('core_concept_aliases') }} as aliases
    where aliases.is_suggested
{%- endmacro %}

{#
    One row per row of `names` (covariate, typed) and vigiPoint feature that it means. A report
    needs all `n_needed` of them. A valid name that no report has gives a row with no feature.
#}
{% macro features_meant(names) -%}
    with
    typed_names as (select distinct asked.covariate as side, asked.typed from {{ names }} as asked),

    meanings as ({{ pvmart.meanings_of('typed_names') }}),

    combinations as (
        select meanings.concept_key as drug_key from meanings where meanings.level = 'combination'
    ),

    {#- Any other covariate's value is taken as it is written, and failing that by an alias. #}
    wordings as (
        select side, typed, 1 as preference, case side
            when 'missing' then replace({{ pvmart.clean_name('typed') }}, ' ', '_')
            else {{ pvmart.clean_name('typed') }}
        end as name
        from typed_names
        where side not in ('drug', 'event')
        union all
        select side, typed, 2, lower(label) from meanings where side not in ('drug', 'event')
    ),

    matches as (
        select
            meanings.side, meanings.typed, 1 as preference, coalesce(parts.n_needed, 1) as n_needed,
            coalesce(parts.member_key, meanings.concept_key) as feature_key
        from meanings
        left join ({{ pvmart.members_of('combinations', 'drug') }}) as parts
            on meanings.concept_key = parts.concept_key
        union all
        select wordings.side, wordings.typed, wordings.preference, 1, known.feature_key
        from {{ ref('int_features') }} as known
        inner join wordings on known.covariate = wordings.side and known.name = wordings.name
    )

    select
        matches.side as covariate, matches.typed, known.dataset, known.feature_key,
        known.covariate || '=' || known.value as label, known.n_reports, matches.n_needed
    from {{ ref('int_features') }} as known
    inner join matches on known.feature_key = matches.feature_key
    qualify rank() over (
        partition by matches.side, matches.typed, known.dataset order by matches.preference
    ) = 1
    union all
    select distinct side, typed, null, null, null, 0, 0 from meanings where meanings.dataset is null
{%- endmacro %}

{# The spellings of each country, in upper case. A spelling with no code means unknown. #}
{% macro country_spellings() -%}
    {%- for column in ['country', 'alpha_3', 'country_name'] %}
    select upper({{ column }}) as spelling, country
    from {{ ref('countries') }}
    where {{ column }} is not null
    union
    {%- endfor %}
    select spelling, country from {{ ref('country_spellings') }}
{%- endmacro %}
