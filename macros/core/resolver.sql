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
        select asked.side, asked.typed, ways.n as exactness, case ways.n
            when 2 then trim(asked.typed)
            when 1 then {{ pvmart.clean_name('asked.typed') }}
            else {{ pvmart.plain_term(pvmart.clean_name('asked.typed')) }}
        end as alias
        from {{ names }} as asked
        cross join ({{ pvmart.whole_numbers(0, 2) }}) as ways
    ) as spellings
    inner join {{ ref('core_concept_aliases') }} as aliases
        on spellings.side = aliases.side and spellings.alias = aliases.alias
    {#- Read codes that differ only in case are different events. #}
    where (spellings.exactness = 2 or not aliases.is_code)
        {{- ' and not aliases.is_rolled_up' if not with_rolled_up_codes }}
    qualify rank() over (
        partition by spellings.side, spellings.typed, aliases.dataset order by spellings.exactness desc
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
    {%- set is_concept = "side in ('drug', 'event')" -%}
    with
    typed_names as (select asked.covariate as side, asked.typed from {{ names }} as asked),

    {#- A drug or event leads to a key. Any other value is taken as written, or else by an alias. #}
    wordings as (
        select
            side, typed, 1 as preference, cast(null as bigint) as feature_key, 1 as n_needed,
            case side
                when 'missing' then replace({{ pvmart.clean_name('typed') }}, ' ', '_')
                else {{ pvmart.clean_name('typed') }}
            end as name,
            false as is_only_valid
        from typed_names
        where not {{ is_concept }}
        union all
        select
            meanings.side, meanings.typed, 2, coalesce(parts.member_key, meanings.concept_key),
            coalesce(parts.n_needed, 1),
            case when ways.n = 0 and not meanings.{{ is_concept }} then lower(meanings.label) end,
            ways.n = 1
        from ({{ pvmart.meanings_of('typed_names') }}) as meanings
        inner join ({{ pvmart.whole_numbers(0, 1) }}) as ways on ways.n = 0 or meanings.dataset is null
        left join (
            select * from {{ ref('core_concept_members') }} as members where members.level = 'combination'
        ) as parts on meanings.concept_key = parts.concept_key
    ),

    matches as (
        select
            {%- for column in ['dataset', 'feature_key', 'covariate', 'value', 'n_reports'] %}
            coalesce(by_key.{{ column }}, by_name.{{ column }}) as known_{{ column }},
            {%- endfor %}
            wordings.*
        from wordings
        left join {{ ref('int_features') }} as by_key on wordings.feature_key = by_key.feature_key
        left join {{ ref('int_features') }} as by_name
            on wordings.side = by_name.covariate and wordings.name = by_name.name
    )

    select distinct
        side as covariate, typed, known_dataset as dataset, known_feature_key as feature_key,
        known_covariate || '=' || known_value as label, coalesce(known_n_reports, 0) as n_reports, n_needed
    from matches
    where known_feature_key is not null or is_only_valid
    qualify rank() over (partition by side, typed, known_dataset order by preference) = 1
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
