with

entries as (select * from {{ ref('int_watchlist_entries') }}),

found_drugs as ({{ find_drugs('entries', ref('int_defined_drugs')) }}),

named as ({{ find_pairs('found_drugs') }}),

-- For a drug with no event, watch its strongest signals.
open_drugs as (
    select drug_key from found_drugs
    where asked_event is null
),

open_scores as (
    {% for scores in ['int_report_scores', 'int_group_scores'] %}
        select * from {{ ref(scores) }}
        where drug_key in (select open_drugs.drug_key from open_drugs)
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

for_drugs as (
    {{ strongest_signals('open_scores', 'scores.drug_key', 'watchlist_events_per_drug') }}
),

default_scores as (
    select * from {{ ref('int_report_scores') }}
    where not exists (select 1 from entries)
),

by_default as ({{ strongest_signals('default_scores', 'sets.dataset', 'watchlist_size') }})

select * from named
union
select * from for_drugs
union
select * from by_default
