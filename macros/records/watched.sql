{# The labels `drug` and `event` of each pair that is watched in the health records. #}
{% macro watched_in_records() -%}
    with

    entries as (select * from {{ ref('stg_definitions__watchlist') }}),

    names as ({{ pvmart.watchlist_names() }}),

    meanings as ({{ pvmart.meanings_of('names') }}),

    labels as (select * from {{ ref('int_record_labels') }}),

    record_meanings as (
        select * from meanings
        where dataset = {{ pvmart.records_dataset() }}
    ),

    record_drugs as (
        select
            entries.event_name,
            drugs.label as drug,
            drugs.concept_key as drug_key
        from entries
        inner join record_meanings as drugs on entries.drug_name = drugs.typed and drugs.side = 'drug'
    ),

    named as (
        select
            record_drugs.drug,
            events.label as event
        from record_drugs
        inner join record_meanings as events
            on record_drugs.event_name = events.typed and events.side = 'event'
    ),

    -- A code goes by its description where it can, so that the other sources recognise it.
    record_events as (
        select * from labels
        where side = 'event' and level = 'reported'
        qualify row_number() over (
            partition by concept_key order by is_description desc, length(label) desc, label
        ) = 1
    ),

    record_signals as (
        select
            drugs.label as drug,
            drugs.level,
            record_events.label as event,
            scores.drug_key,
            scores.ic_delta_lower
        from {{ pvmart.main_self_controlled_scores() }} as scores
        inner join labels as drugs on scores.drug_key = drugs.concept_key
        inner join record_events on scores.event_key = record_events.concept_key
        where scores.ic_delta_lower > {{ var('ic_threshold') | float }}
    ),

    for_drugs as (
        select * from record_signals
        where
            drug_key in (
                select record_drugs.drug_key from record_drugs
                where record_drugs.event_name is null
            )
        qualify
            row_number() over (partition by drug order by ic_delta_lower desc, event asc)
            <= {{ pvmart.whole_number_var('watchlist_events_per_drug') }}
    ),

    for_events as (
        select drugs.label as drug, events.label as event
        from entries
        inner join record_meanings as events on entries.event_name = events.typed and events.side = 'event'
        inner join {{ pvmart.main_self_controlled_scores() }} as scores on events.concept_key = scores.event_key
        inner join labels as drugs on scores.drug_key = drugs.concept_key
        where entries.drug_name is null and drugs.level = 'reported'
            and {{ pvmart.is_ic_delta_signal('scores.ic_delta_lower') }}
        qualify
            dense_rank() over (partition by events.label order by scores.ic_delta_lower desc, drugs.label asc)
            <= {{ pvmart.whole_number_var('watchlist_events_per_drug') }}
    ),

    by_default as (
        select * from record_signals
        where level = 'reported' and not exists (select 1 from entries)
        qualify
            row_number() over (order by ic_delta_lower desc, drug asc, event asc)
            <= {{ pvmart.whole_number_var('watchlist_size') }}
    )

    select drug, event from named
    union
    select drug, event from for_drugs
    union
    select drug, event from for_events
    union
    select drug, event from by_default
{%- endmacro %}
