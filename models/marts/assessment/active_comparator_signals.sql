-- Each watched pair, scored among the reports that have its drug or a comparator: the one on its
-- line of the watchlist, and each group that the drug belongs to.
with

pairs as (select * from {{ ref('int_watched_pairs') }}),

names as ({{ watchlist_names() }}),

meanings as ({{ meanings_of('names') }}),

entries as ({{ with_meaning(ref('stg_definitions__watchlist'), 'drug_name', 'drug') }}),

named as ({{ with_meaning('entries', 'comparator_name', 'comparator', has_dataset=true) }}),

own_groups as ({{ with_own_groups('pairs') }}),

compared as (
    select
        pairs.*,
        named.comparator,
        named.comparator_key
    from pairs
    inner join named on pairs.drug_key = named.drug_key
    left join meanings on named.event_name = meanings.typed and meanings.side = 'event'
    where named.event_name is null or pairs.event_key = meanings.concept_key
    union
    select * from own_groups
),

comparisons as ({{ active_comparisons_of('compared', whole_population()) }})

select * from comparisons
