-- depends_on: {{ ref('core_case_drug_uses') }}
-- The analysts' macros that are stored with this model read it.
with

entries as (select * from {{ ref('stg_definitions__watchlist') }}),

names as ({{ watchlist_names() }}),

meanings as ({{ meanings_of('names') }}),

found_drugs as ({{ with_meaning('entries', 'drug_name', 'drug') }}),

named as ({{ with_meaning('found_drugs', 'event_name', 'event', has_dataset=true) }}),

-- For a drug with no event, watch its strongest signals.
open_drugs as (
    select drug_key from found_drugs
    where event_name is null
),

open_scores as ({{ adjusted_scores('open_drugs') }}),

for_drugs as (
    {{ strongest_signals('open_scores', 'scores.drug_key', 'watchlist_events_per_drug') }}
),

-- For an event with no drug, watch the drugs that signal most strongly for it.
open_events as (
    select event_key from ({{ with_meaning('entries', 'event_name', 'event') }}) as found_events
    where drug_name is null
),

event_scores as ({{ scores_of_events('open_events') }}),

for_events as (
    {{ strongest_signals(
        'event_scores', 'scores.event_key', 'watchlist_events_per_drug', with_groups=true
    ) }}
),

default_scores as (
    select * from {{ ref('int_net_scores') }}
    where not exists (select 1 from entries)
),

by_default as (
    {{ strongest_signals('default_scores', 'drugs.dataset', 'watchlist_size', 'ic_net') }}
)

select
    dataset,
    drug,
    event,
    drug_key,
    event_key
from named
union
select * from for_drugs
union
select * from for_events
union
select * from by_default
