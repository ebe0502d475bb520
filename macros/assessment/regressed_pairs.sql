{#
    The watched pairs that get a regression: those that the watchlist names, and then the strongest.
    Each regression visits most reports, so a portfolio's thousand pairs would exhaust the memory.
#}
{% macro regressed_pairs() -%}
    with
    watched as (select * from {{ ref('int_watched_pairs') }}),

    names as ({{ pvmart.watchlist_names() }}),

    meanings as ({{ pvmart.meanings_of('names') }}),

    found_drugs as ({{ pvmart.with_meaning(ref('stg_definitions__watchlist'), 'drug_name', 'drug') }}),

    named as (
        select distinct drug_key, event_key
        from ({{ pvmart.with_meaning('found_drugs', 'event_name', 'event', has_dataset=true) }}) as lines
    )

    select watched.*
    from watched
    left join named on {{ pvmart.same_columns('watched', 'named', ['drug_key', 'event_key']) }}
    left join ({{ pvmart.scores_of_events('watched') }}) as scores
        on {{ pvmart.same_columns('watched', 'scores', ['drug_key', 'event_key']) }}
    qualify row_number() over (
        partition by watched.dataset
        order by named.drug_key is null, scores.ic_adjusted_lower desc nulls last, watched.drug, watched.event
    ) <= {{ pvmart.whole_number_var('regression_pairs') }}
{%- endmacro %}
