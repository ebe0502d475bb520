{# Analysts' table macros, which ask the watchlist's questions about any drug and event. #}

{# Stores `NAME(drug_name, event_name, ...)`. The caller's query reads the CTE `pairs`. #}
{% macro pair_macro(name, parameters='') -%}
    {%- set question = caller() -%}
    {%- call pvmart.analyst_macro(name ~ '(drug_name, event_name' ~ parameters ~ ')') -%}
        with

        request as (
            select
                {{ pvmart.known_name('drug', 'drug_name') }} as asked_drug,
                {{ pvmart.known_name('event', 'event_name') }} as asked_event
        ),

        found_drugs as ({{ pvmart.find_drugs('request', ref('int_known_names')) }}),

        pairs as materialized ({{ pvmart.find_pairs('found_drugs') }})

        select * from ({{ question }})
    {%- endcall -%}
{%- endmacro %}


{# A macro's argument in its public form. A misspelling is an error, and never an empty answer. #}
{% macro known_name(side, argument) -%}
    {%- set name = "coalesce(" ~ pvmart.clean_name(argument) ~ ", '')" -%}
    {%- set names = ref('int_known_names') ~ " as known where known.side = '" ~ side ~ "'" -%}
    case
        {#- A code keeps its case. #}
        {%- for spelling in ['trim(' ~ argument ~ ')', name] %}
        when exists (select 1 from {{ names }} and known.name = {{ spelling }}) then {{ spelling }}
        {%- endfor %}
        else error(concat(
            'The data has no {{ side }} or group called "', {{ name }}, '". The nearest are: ',
            (
                select array_to_string(list(nearest.name order by nearest.likeness desc), '; ')
                from (
                    select distinct known.name, jaro_winkler_similarity(known.name, {{ name }})
                        as likeness
                    from {{ names }} and known.name = known.ingredient
                    order by likeness desc, known.name
                    limit 3
                ) as nearest
            )
        ))
    end
{%- endmacro %}


{% macro create_pair_trend() -%}
    {%- set periods = pvmart.trend_periods() -%}
    {%- set period -%}
        if(
            lower(period) in ('{{ periods | join("', '") }}'),
            lower(period),
            error('The period must be one of: {{ periods | join(", ") }}.')
        )
    {%- endset -%}
    {%- call pvmart.pair_macro('pair_trend',
        ', period := ' ~ pvmart.quote_text(var('trend_period'))) -%}
        {{ pvmart.trends_of('pairs', period) }}
    {%- endcall -%}
{%- endmacro %}


{# For a question that takes nothing but the pairs. #}
{% macro create_pair_macro(name, question) -%}
    {%- call pvmart.pair_macro(name) -%}{{ question('pairs') }}{%- endcall -%}
{%- endmacro %}


{% macro create_pair_active_comparator() -%}
    {%- call pvmart.pair_macro('pair_active_comparator', ', comparator_name := null') -%}
        with

        comparator_request as (
            select {{ pvmart.known_name('drug', 'coalesce(comparator_name, drug_name)') }}
                as asked_drug
        ),

        comparators as ({{ pvmart.find_drugs('comparator_request', ref('int_known_names')) }}),

        compared as (
            select * from ({{ pvmart.with_own_groups('pairs') }}) where comparator_name is null
            union
            select pairs.*, comparators.drug from pairs
            inner join comparators on pairs.dataset = comparators.dataset
            where comparator_name is not null
        )

        select * from ({{ pvmart.active_comparisons_of('compared') }})
    {%- endcall -%}
{%- endmacro %}


{% macro create_pair_profile() -%}
    {%- call pvmart.pair_macro('pair_profile') -%}
        with listed as ({{ pvmart.cases_of('pairs') }})

        {{ pvmart.profiles_of('listed') }}
    {%- endcall -%}
{%- endmacro %}


{# The line listing: each case with all of its drugs, events and indications. #}
{% macro create_pair_cases() -%}
    {%- set lists = {
        'suspect_drugs': ('int_case_drugs', 'drug', 'items.is_counted'),
        'other_drugs': ('int_case_drugs', 'drug',
            'not items.is_counted and ' ~ pvmart.was_taken('items')),
        'events': ('int_case_events', 'event', 'true'),
    } -%}
    {%- call pvmart.pair_macro('pair_cases') -%}
        with listed as materialized ({{ pvmart.cases_of('pairs', with_key=true) }})

        select
            listed.* exclude (report_key),
            {{ lists | join(', ') }},
            indications
        from listed
        {%- for name, (items, side, condition) in lists.items() %}
        left join (
            select items.report_key, array_to_string(list_sort(list(names.{{ side }})), '; ')
                as {{ name }}
            from {{ ref(items) }} as items
            inner join {{ ref('int_' ~ side ~ 's') }} as names using ({{ side }}_key)
            where {{ condition }} and items.report_key in (select listed.report_key from listed)
            group by items.report_key
        ) using (report_key)
        {%- endfor %}
        left join (
            select uses.report_key,
                array_to_string(list_sort(list(distinct uses.indication)), '; ') as indications
            from {{ ref('int_drug_uses') }} as uses
            where uses.indication is not null
                and uses.report_key in (select listed.report_key from listed)
            group by uses.report_key
        ) using (report_key)
        order by listed.dataset, listed.drug, listed.received_date desc, listed.report_id
    {%- endcall -%}
{%- endmacro %}


{% macro create_pair_evidence() -%}
    {%- call pvmart.pair_macro('pair_evidence') -%}
        with outcomes as (
            select known.ingredient as drug, request.asked_event as outcome
            from request
            inner join {{ ref('int_known_names') }} as known
                on request.asked_drug = known.name and known.side = 'drug'
            qualify rank() over (order by known.name != known.ingredient) = 1
        )

        select * from ({{ pvmart.evidence_of('outcomes') }})
    {%- endcall -%}
{%- endmacro %}
