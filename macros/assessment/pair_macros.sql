{# Analysts' table macros, which ask the watchlist's questions about any drug and event. #}

{#
    Stores `NAME(drug_name, event_name, ...)`, with every restriction. The caller's query reads the
    CTEs `pairs`, `request` and `meanings`, and `given_population`.
#}
{% macro pair_macro(name, parameters=[], comparator='null', with_screened=false) -%}
    {%- set question = caller() -%}
    {%- call pvmart.restricted_macro(name, ['drug_name', 'event_name'] + parameters) -%}
        with
        {{ pvmart.request_ctes(comparator) }},

        {{ pvmart.population_ctes(with_screened) }},

        found_drugs as ({{ pvmart.with_meaning('request', 'typed_drug', 'drug') }}),

        pairs as materialized (
            select dataset, drug, event, drug_key, event_key
            from ({{ pvmart.with_meaning('found_drugs', 'typed_event', 'event', has_dataset=true) }}) as found
            where {{ pvmart.in_given_dataset('found') }}
        ),

        faults as (
            {{ pvmart.unknown_names() }}
            union all
            {{ pvmart.product_faults('pairs') }}
            union all
            {{ pvmart.restriction_faults('pairs') }}
        )

        {{ pvmart.unless_faults(question) }}
    {%- endcall -%}
{%- endmacro %}

{# The check is a branch of its own, which runs even when the answer is empty. #}
{% macro unless_faults(question) -%}
    select * from ({{ question }})
    union all by name
    select cast(null as varchar) as dataset where not {{ pvmart.none_of('faults') }}
{%- endmacro %}

{% macro request_ctes(comparator='null') -%}
    request as (
        select
            coalesce(cast(drug_name as varchar), '') as typed_drug,
            coalesce(cast(event_name as varchar), '') as typed_event,
            cast({{ comparator }} as varchar) as typed_comparator
    ),

    names as (
        select 'drug_name' as argument, 'drug' as side, typed_drug as typed from request
        union all
        select 'event_name', 'event', typed_event from request
        union all
        select '{{ comparator }}', 'drug', typed_comparator from request where typed_comparator is not null
    ),

    meanings as materialized ({{ pvmart.meanings_of('names') }})
{%- endmacro %}

{#
    A message for each of `names` that the data lacks. A misspelling is never an empty answer.
    `more_drugs` is a query of further drugs that are not to be taken for misspellings.
#}
{% macro unknown_names(more_drugs='select null where false') -%}
    select {{ pvmart.argument_fault('unknown.argument', "'The data has no ', unknown.side, ' or group called \"',
        unknown.name, '\". The nearest are: ', " ~ pvmart.nearest_values('offers.label', 'unknown.name')) }}
        as message
    from (
        select names.argument, names.side, coalesce({{ pvmart.clean_name('names.typed') }}, '') as name
        from names
        left join meanings on names.side = meanings.side and names.typed = meanings.typed
        group by names.argument, names.side, names.typed
        having bool_or(
            {{ pvmart.is_in_use('meanings') }}
            or (names.side = 'drug' and coalesce(meanings.label, lower(names.typed)) in ({{ more_drugs }}))
        ) is not true
    ) as unknown
    left join ({{ pvmart.suggestions() }}) as offers on unknown.side = offers.side
    group by unknown.argument, unknown.side, unknown.name
{%- endmacro %}

{% macro create_pair_trend() -%}
    {%- set periods = pvmart.trend_periods() -%}
    {%- set period -%}
        case
            when lower(period) in ('{{ periods | join("', '") }}')
                then lower(period)
            else error('The period must be one of: {{ periods | join(", ") }}.')
        end
    {%- endset -%}
    {%- call pvmart.pair_macro('pair_trend',
        ['period := ' ~ pvmart.quote_text(var('trend_period'))]) -%}
        {{ pvmart.trends_of('pairs', pvmart.given_population(), period) }}
    {%- endcall -%}
{%- endmacro %}


{% macro create_pair_subgroups() -%}
    {%- call pvmart.pair_macro('pair_subgroups') -%}
        {{ pvmart.subgroups_of('pairs', pvmart.given_population()) }}
    {%- endcall -%}
{%- endmacro %}

{% macro create_pair_sensitivity() -%}
    {%- call pvmart.pair_macro('pair_sensitivity') -%}
        {{ pvmart.sensitivity_of('pairs', pvmart.given_population()) }}
    {%- endcall -%}
{%- endmacro %}

{% macro create_pair_characteristics() -%}
    {%- call pvmart.pair_macro('pair_characteristics') -%}
        {{ pvmart.characteristics_of('pairs', pvmart.given_population()) }}
    {%- endcall -%}
{%- endmacro %}

{% macro create_pair_interactions() -%}
    {%- call pvmart.pair_macro('pair_interactions') -%}
        {{ pvmart.interactions_of('pairs', pvmart.given_population()) }}
    {%- endcall -%}
{%- endmacro %}

{% macro create_pair_co_reported_drugs() -%}
    {%- call pvmart.pair_macro('pair_co_reported_drugs') -%}
        {{ pvmart.co_reported_drugs_of('pairs', pvmart.given_population()) }}
    {%- endcall -%}
{%- endmacro %}

{% macro create_pair_active_comparator() -%}
    {%- call pvmart.pair_macro('pair_active_comparator', ['comparator_name := null'], 'comparator_name') -%}
        with
        requested as (select pairs.*, request.typed_comparator from pairs cross join request),

        compared as (
            select * from ({{ pvmart.with_own_groups('pairs') }}) where comparator_name is null
            union
            select * exclude (typed_comparator)
            from ({{ pvmart.with_meaning('requested', 'typed_comparator', 'comparator', has_dataset=true) }})
        )

        select * from ({{ pvmart.active_comparisons_of('compared', pvmart.given_population()) }})
    {%- endcall -%}
{%- endmacro %}

{% macro create_pair_profile() -%}
    {%- call pvmart.pair_macro('pair_profile') -%}
        with listed as ({{ pvmart.cases_of('pairs', pvmart.given_population()) }})

        {{ pvmart.profiles_of('listed') }}
    {%- endcall -%}
{%- endmacro %}


{# The line listing: each case with all of its drugs, events and indications. #}
{% macro create_pair_cases() -%}
    {%- call pvmart.pair_macro('pair_cases', ['with_lists := true']) -%}
        with listed as materialized (
            {{ pvmart.cases_of('pairs', pvmart.given_population(), with_key=true) }}
        )

        {{ pvmart.with_report_lists('listed') }}
        order by listed.dataset, listed.drug, listed.received_date desc, listed.report_id
    {%- endcall -%}
{%- endmacro %}


{# Restrictions choose among reports, so the rows of health records and notes stay as they are. #}
{% macro create_pair_evidence() -%}
    {%- set note_drugs = 'select taken.drug from ' ~ ref('note_drugs') ~ ' as taken' -%}
    {%- call pvmart.restricted_macro('pair_evidence', ['drug_name', 'event_name']) -%}
        with
        {{ pvmart.request_ctes() }},

        {{ pvmart.population_ctes() }},

        faults as (
            {{ pvmart.unknown_names(note_drugs) }}
            union all
            {{ pvmart.restriction_faults() }}
        ),

        labels as (
            select distinct names.side, coalesce(meanings.label, lower(names.typed)) as label
            from names
            left join meanings on names.side = meanings.side and names.typed = meanings.typed
            where {{ pvmart.is_in_use('meanings') }}
                or (names.side = 'drug' and coalesce(meanings.label, lower(names.typed)) in ({{ note_drugs }}))
        ),

        outcomes as (
            select drugs.label as drug, events.label as outcome
            from labels as drugs cross join labels as events
            where drugs.side = 'drug' and events.side = 'event'
        )

        {{ pvmart.unless_faults("select *, source = 'reports' and %s as is_restricted from (%s)"
            | format(pvmart.is_restricted(), pvmart.evidence_of('outcomes', is_given=true))) }}
    {%- endcall -%}
{%- endmacro %}
