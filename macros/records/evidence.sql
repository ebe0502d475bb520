{# The self-controlled score: disproportionality in records flags indications and bystanders. #}
{% macro evidence_in_records(outcomes) -%}
    select
        asked.drug,
        asked.outcome,
        {{ pvmart.quote_text(pvmart.risk_dataset()) }} as dataset,
        'health records' as source,
        coalesce(scores.n_risk, 0) as n_cases,
        coalesce(drugs.n_exposed, 0) as n_exposed,
        coalesce(scores.expected_risk * scores.control_ratio, drugs.n_exposed * events.risk)
            as expected,
        'ic_delta' as measure,
        scores.ic_delta as estimate,
        scores.ic_delta_lower as estimate_lower,
        scores.ic_delta_upper as estimate_upper,
        events.name as matched_as
    from {{ outcomes }} as asked
    left join {{ ref('int_record_labels') }} as drugs
        on asked.drug = drugs.label and drugs.side = 'drug'
    left join {{ ref('int_record_labels') }} as events
        on asked.outcome = events.label and events.side = 'event'
    left join {{ ref('int_self_controlled_scores') }} as scores
        on drugs.concept_key = scores.drug_key and events.concept_key = scores.event_key
    where exists (select 1 from {{ ref('int_record_labels') }})
{%- endmacro %}
