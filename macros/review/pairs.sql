{# Which pairs are reviewed. #}

{#
    The keys of the pairs that the watchlist asks for. Those of a watched drug have no `event_key`,
    and stand for all of its terms. An event with no drug is paired with every drug, and so is each
    member of such a group. With no watchlist, they are the signals and the designated events of
    `marks`.
#}
{% macro pairs_to_review(marks) -%}
    with
    entries as (select * from {{ ref('stg_definitions__watchlist') }}),

    names as ({{ pvmart.watchlist_names() }}),

    meanings as ({{ pvmart.meanings_of('names') }}),

    watched_drugs as ({{ pvmart.with_meaning('entries', 'drug_name', 'drug') }}),

    event_lines as (select event_name from entries where drug_name is null),

    watched_events as (
        select event_key from ({{ pvmart.events_meant('event_lines') }}) as meant
        where dataset != {{ pvmart.records_dataset() }}
    )

    select drug_key, cast(null as bigint) as event_key from watched_drugs
    union
    select drug_key, event_key
    from ({{ pvmart.with_meaning('watched_drugs', 'event_name', 'event', has_dataset=true) }}) as named
    union
    select drug_key, event_key from ({{ pvmart.scores_of_events('watched_events') }}) as of_events
    union
    select scores.drug_key, scores.event_key
    from {{ ref('int_pair_scores') }} as scores
    left join {{ marks }} as marks on scores.event_key = marks.event_key
    where not exists (select 1 from entries) and left(scores.dataset, 4) != 'ehr_'
        and (scores.ic_lower > {{ var('ic_threshold') | float }} or marks.is_designated)
{%- endmacro %}

{# Each pair's last decision, with its keys. #}
{% macro current_decisions() -%}
    select decisions.*, drugs.concept_key as drug_key, events.concept_key as event_key
    from {{ ref('signal_decisions') }} as decisions
    {%- for side in ['drug', 'event'] %}
    inner join {{ ref('core_concept_aliases') }} as {{ side }}s
        on decisions.dataset = {{ side }}s.dataset and decisions.{{ side }} = {{ side }}s.alias
        and {{ side }}s.side = '{{ side }}'
    {%- endfor %}
    where decisions.is_current
{%- endmacro %}
