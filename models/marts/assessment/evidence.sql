{{ config(post_hook="{{ pvmart.create_pair_evidence() }}") }}

with

report_drugs as ({{ labelled_sets('drug') }}),

report_events as ({{ labelled_sets('event') }}),

record_sets as (select * from {{ ref('int_record_sets') }}),

outcomes as (
    {% for scores, drugs, events in [
        ('int_group_scores', 'report_drugs', 'report_events'),
        ('int_self_controlled_scores', 'record_sets', 'record_sets'),
    ] %}
        select
            drugs.label as drug,
            events.label as outcome
        from {{ ref(scores) }} as scores
        inner join {{ drugs }} as drugs on scores.drug_key = drugs.set_key
        inner join {{ events }} as events on scores.event_key = events.set_key
        where drugs.level in ('reported', 'group') and events.level = 'group'
            {{ "and drugs.side = 'drug' and events.side = 'event'" if drugs == events }}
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
    from {{ ref('int_note_cases') }}
),

verdicts as ({{ evidence_of('outcomes') }})

select * from verdicts
