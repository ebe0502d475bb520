with

entries as (select * from {{ ref('int_watchlist_entries') }}),

sets as (select * from {{ ref('int_record_sets') }}),

record_drugs as (
    select
        entries.asked_event,
        entries.asked_code,
        sets.label as drug,
        sets.set_key as drug_key
    from entries
    inner join {{ ref('int_known_names') }} as known
        on entries.asked_drug = known.name and known.side = 'drug'
    inner join sets on known.ingredient = sets.label and sets.side = 'drug'
    qualify rank() over (partition by entries.asked_drug order by known.name != sets.label) = 1
),

named as (
    select
        record_drugs.drug,
        sets.label as event
    from record_drugs
    inner join sets on sets.label in (record_drugs.asked_event, record_drugs.asked_code)
    where sets.side = 'event'
    qualify
        rank() over (
            partition by record_drugs.asked_code order by sets.label != record_drugs.asked_code
        ) = 1
),

-- A code goes by its description where it can, so that the other sources recognise it.
record_events as (
    select * from sets
    where side = 'event' and level = 'reported'
    qualify row_number() over (partition by set_key order by is_description desc) = 1
),

record_signals as (
    select
        drugs.label as drug,
        drugs.level,
        record_events.label as event,
        scores.drug_key,
        scores.ic_delta_lower
    from {{ ref('int_self_controlled_scores') }} as scores
    inner join sets as drugs on scores.drug_key = drugs.set_key and drugs.side = 'drug'
    inner join record_events on scores.event_key = record_events.set_key
    where scores.ic_delta_lower > {{ var('ic_threshold') | float }}
),

for_drugs as (
    select * from record_signals
    where
        drug_key in (
            select record_drugs.drug_key from record_drugs
            where record_drugs.asked_event is null
        )
    qualify
        row_number() over (partition by drug order by ic_delta_lower desc, event asc)
        <= {{ whole_number_var('watchlist_events_per_drug') }}
),

by_default as (
    select * from record_signals
    where level = 'reported' and not exists (select 1 from entries)
    qualify
        row_number() over (order by ic_delta_lower desc, drug asc, event asc)
        <= {{ whole_number_var('watchlist_size') }}
)

select
    dataset,
    drug,
    event
from {{ ref('int_watched_pairs') }}
{% for chosen in ['named', 'for_drugs', 'by_default'] %}
    union
    select
        {{ quote_text(risk_dataset()) }} as dataset,
        drug,
        event
    from {{ chosen }}
{% endfor %}
union
select
    'notes' as dataset,
    cases.drug,
    cases.outcome as event
from entries
inner join {{ ref('int_defined_drugs') }} as defined on entries.asked_drug = defined.name
inner join {{ ref('int_note_cases') }} as cases
    on defined.ingredient = cases.drug and entries.asked_event = cases.outcome
order by drug, event, dataset
