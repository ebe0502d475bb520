{#
    The best design that each pair has in the health records: a cohort study, a case series or IC
    delta. Disproportionality is none of them, since in records it flags indications and bystanders.
#}
{% macro evidence_in_records(outcomes) -%}
    select
        asked.drug,
        asked.outcome,
        {{ pvmart.quote_text(pvmart.risk_dataset()) }} as dataset,
        'health records' as source,
        coalesce(best.n_cases, 0) as n_cases,
        coalesce(best.n_exposed, drugs.n_exposed, 0) as n_exposed,
        coalesce(best.expected, drugs.n_exposed * events.risk) as expected,
        coalesce(best.measure, 'ic_delta') as measure,
        best.estimate,
        best.estimate_lower,
        best.estimate_upper,
        events.name as matched_as,
        coalesce(best.design, 'self-controlled screen') as design,
        coalesce(
            best.detectable_ratio, {{ pvmart.detectable_from_expected('drugs.n_exposed * events.risk') }}
        ) as detectable_ratio
    from {{ outcomes }} as asked
    left join {{ ref('int_record_labels') }} as drugs
        on asked.drug = drugs.label and drugs.side = 'drug'
    left join {{ ref('int_record_labels') }} as events
        on asked.outcome = events.label and events.side = 'event'
    left join ({{ pvmart.best_designs() }}) as best
        on drugs.concept_key = best.drug_key and events.concept_key = best.event_key
    where exists (select 1 from {{ ref('int_record_labels') }})
{%- endmacro %}


{#
    One row per drug and event, from the first design that is sound and could have seen an effect.
    A comparator that signals for the event itself can show a greater risk, but cannot clear a drug.
#}
{% macro best_designs() -%}
    {%- set in_window = 'dataset = ' ~ pvmart.quote_text(pvmart.risk_dataset()) -%}
    select * from (
        select
            drug_key, event_key, 1 as preference, 'cohort against ' || drug_group as design,
            n_cases, n_exposed,
            case
                when risk_ratio > 0 then n_cases / risk_ratio
                else comparator_cases * person_years / nullif(comparator_person_years, 0)
            end as expected,
            {{ pvmart.in_log2('risk_ratio') }},
            detectable_ratio
        from {{ ref('int_cohort_ratios') }}
        where {{ in_window }} and is_preferred and (
            is_risk_ratio_signal
            or (not comparator_has_signal and {{ pvmart.has_power('detectable_ratio') }})
        )

        union all

        select
            drug_key, event_key, 2, 'case series', n_cases, null, expected,
            {{ pvmart.in_log2('rate_ratio') }},
            {{ pvmart.detectable_from_expected('expected') }}
        from {{ ref('int_case_series_fits') }}
        where {{ in_window }} and withheld_because is null
            and (is_rate_ratio_signal or {{ pvmart.has_power(pvmart.detectable_from_expected('expected')) }})

        union all

        select
            drug_key, event_key, 3, 'self-controlled screen', n_risk, null, expected_risk * control_ratio,
            'ic_delta', ic_delta, ic_delta_lower, ic_delta_upper,
            {{ pvmart.detectable_from_expected('expected_risk * control_ratio') }}
        from {{ ref('int_self_controlled_scores') }}
        where {{ in_window }}
    ) as designs
    qualify row_number() over (partition by drug_key, event_key order by preference) = 1
{%- endmacro %}


{# A ratio as the columns `measure`, `estimate` and its limits, on the scale of an IC. #}
{% macro in_log2(ratio) -%}
    'log2_{{ ratio }}' as measure
    {%- for end in ['', '_lower', '_upper'] %},
    log2(nullif({{ ratio }}{{ end }}, 0)) as estimate{{ end }}
    {%- endfor %}
{%- endmacro %}


{# As `detectable_ratio`, for a count against its expected value. Its root has a variance of 1/4. #}
{% macro detectable_from_expected(expected) -%}
    power(1 + {{ pvmart.z_for_power() }} / (2 * sqrt(nullif({{ expected }}, 0))), 2)
{%- endmacro %}


{# Data that would often miss a tripling of the risk cannot give the answer "no signal". #}
{% macro has_power(detectable_ratio) -%}
    coalesce({{ detectable_ratio }} <= 3, false)
{%- endmacro %}
