-- depends_on: {{ ref('int_report_totals') }}
-- `pair_evidence`, which is stored with this model, reads it.
with

concepts as (select * from {{ ref('core_concepts') }}),

-- Every watched pair, and every drug that some source has with a group of events.
outcomes as (
    {% for scores, test in [('int_group_scores', '!='), ('int_self_controlled_scores', '=')] %}
        select
            drugs.label as drug,
            events.label as outcome
        from {{ ref(scores) }} as scores
        inner join concepts as drugs on scores.drug_key = drugs.concept_key
        inner join concepts as events on scores.event_key = events.concept_key
        where drugs.level in ('reported', 'group') and events.level = 'group'
            and events.dataset {{ test }} {{ records_dataset() }}
        union
    {% endfor %}
    select
        drug,
        event as outcome
    from {{ ref('watchlist') }}
    union
    select
        drug,
        outcome
    from ({{ note_cases() }}) as note_cases
),

verdicts as ({{ evidence_of('outcomes') }})

select * from verdicts
