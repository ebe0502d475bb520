{# The named self-controlled scores that meet `condition`, with `labels` first. #}
{% macro self_controlled_columns(labels, condition) -%}
    with drugs as (
        select distinct set_key, level, name from {{ ref('int_ehr_drug_sets') }}
    ),

    named as (
        select
            drugs.name as drug,
            events.name as event,
            drugs.level as drug_level,
            events.level as event_level,
            events.description,
            scores.*
        from {{ ref('int_self_controlled_scores') }} as scores
        inner join drugs on scores.drug_key = drugs.set_key
        inner join {{ ref('int_ehr_outcomes') }} as events on scores.event_key = events.event_key
    )

    select
        {{ pvmart.quote_text(pvmart.risk_dataset()) }} as dataset,
        {{ labels | join(', ') }},
        description,
        ic_delta,
        ic_delta_lower,
        ic_delta_upper,
        ic_delta_lower > {{ var('ic_threshold') | float }} as is_ic_delta_signal,
        n_exposed,
        1000e0 * n_risk / n_exposed as risk_per_1000,
        {%- for name in pvmart.self_controlled_windows() %}
        n_{{ name }},
        expected_{{ name }},
        {%- endfor %}
        control_ratio
    from named
    where {{ condition }}
{%- endmacro %}
