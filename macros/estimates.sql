{#
    Every method that estimates an effect. `estimates` lists them all, and ROC judges them all.

      scores   a relation with one row per dataset, drug_key and event_key, and the columns
               n_cases, METHOD, METHOD_lower, METHOD_upper and is_METHOD_signal
      is_log2  whether those are in log2, and not ratios
      applies  SQL for whether a row's `dataset` has the method at all; by default, every dataset
#}
{% macro estimation_methods() -%}
    {%- set between_drugs = pvmart.disproportionality_estimates() -%}
    {%- set in_risk_window = "dataset in ('%s')" | format(pvmart.risk_spans() | join("', '")) -%}
    {%- set has_prior = "dataset in (select priors.dataset from %s as priors where priors.status = 'fitted')"
        | format(ref('int_priors')) -%}
    {{ return({
        'ror': {'scores': between_drugs},
        'prr': {'scores': between_drugs},
        'ic': {'scores': between_drugs, 'is_log2': true},
        'ic_adjusted': {'scores': between_drugs, 'is_log2': true},
        'ebgm': {'scores': between_drugs, 'applies': has_prior},
        'ic_net': {'scores': pvmart.net_estimates(), 'is_log2': true, 'applies': "left(dataset, 4) != 'ehr_'"},
        'ic_delta': {'scores': pvmart.self_controlled_estimates(), 'is_log2': true, 'applies': in_risk_window},
        'risk_ratio': {'scores': pvmart.cohort_estimates(), 'applies': pvmart.has_cohort()},
        'rate_ratio': {'scores': pvmart.case_series_estimates(), 'applies': pvmart.has_case_series()},
    }) }}
{%- endmacro %}

{% macro disproportionality_estimates() -%}
    {%- set scores -%}
        (
            select *, cast(null as string) as description from {{ ref('int_pair_scores') }}
            union all
            select *, cast(null as string) as description from {{ ref('int_group_scores') }}
        ) as stored
    {%- endset -%}
    ({{ pvmart.signal_columns(scores, ['dataset', 'drug_key', 'event_key', 'n_both as n_cases']) }})
{%- endmacro %}

{% macro net_estimates() -%}
    (
        select *, n_both as n_cases, {{ pvmart.is_net_signal('ic_net_lower') }} as is_ic_net_signal
        from {{ ref('int_net_scores') }}
    )
{%- endmacro %}

{% macro self_controlled_estimates() -%}
    (
        select
            dataset, drug_key, event_key, n_risk as n_cases, ic_delta, ic_delta_lower, ic_delta_upper,
            {{ pvmart.is_ic_delta_signal('ic_delta_lower') }} as is_ic_delta_signal
        from {{ ref('int_self_controlled_scores') }}
    )
{%- endmacro %}

{% macro is_net_signal(lower_limit) -%}
    {{ lower_limit }} > {{ var('ic_threshold') | float }}
{%- endmacro %}

{# One row per pair and method. Each method is a branch, so that a filter on it reads only that. #}
{% macro keyed_estimates() -%}
    {% for method, about in pvmart.estimation_methods().items() %}
        select
            scores.dataset,
            scores.drug_key,
            scores.event_key,
            '{{ method }}' as method,
            cast(scores.n_cases as bigint) as n_cases,
            {% for end in ['', '_lower', '_upper'] %}
                {% set score = 'scores.' ~ method ~ end %}
                {{ 'power(2e0, %s)' | format(score) if about.is_log2 else score }} as estimate{{ end }},
            {% endfor %}
            scores.is_{{ method }}_signal as is_signal
        from {{ about.scores }} as scores
        where scores.{{ method }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
{%- endmacro %}
