{{ config(post_hook="{{ pvmart.create_pair_active_comparator() }}") }}

with

pairs as (select * from {{ ref('int_watched_pairs') }}),

entries as (select * from {{ ref('int_watchlist_entries') }}),

found_drugs as ({{ find_drugs('entries', ref('int_defined_drugs')) }}),

-- A comparator is a group, or one drug under any of its names.
requests as (
    select
        pairs.drug_key as watched_key,
        pairs.event_key,
        found_drugs.comparator as asked_drug
    from pairs
    inner join found_drugs
        on pairs.drug_key = found_drugs.drug_key
        and pairs.event = coalesce(found_drugs.asked_event, pairs.event)
    where found_drugs.comparator is not null
),

named as ({{ find_drugs('requests', ref('int_defined_drugs')) }}),

own_groups as ({{ with_own_groups('pairs') }}),

compared as (
    select
        pairs.*,
        named.drug as comparator
    from pairs
    inner join named
        on pairs.drug_key = named.watched_key
        and pairs.event_key = named.event_key
        and pairs.dataset = named.dataset
    union
    select * from own_groups
),

comparisons as ({{ active_comparisons_of('compared') }})

select * from comparisons
