with

entries as (select * from {{ ref('stg_definitions__watchlist') }}),

names as ({{ watchlist_names() }}),

meanings as ({{ meanings_of('names') }}),

note_cases as ({{ note_cases() }}),

labels as (select * from {{ ref('int_record_labels') }}),

record_meanings as (
    select * from meanings
    where dataset = {{ records_dataset() }}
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
    qualify row_number() over (partition by concept_key order by is_description desc) = 1
),

record_signals as (
    select
        drugs.label as drug,
        drugs.level,
        record_events.label as event,
        scores.drug_key,
        scores.ic_delta_lower
    from {{ ref('int_self_controlled_scores') }} as scores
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
left join meanings
    on entries.drug_name = meanings.typed and meanings.side = 'drug' and meanings.dataset is null
inner join note_cases as cases
    on coalesce(meanings.label, entries.drug_name) = cases.drug
    and {{ clean_name('entries.event_name') }} = cases.outcome
order by drug, event, dataset
