{# The named self-controlled scores that meet `condition`, with `labels` first. #}
{% macro self_controlled_columns(labels, condition) -%}
    with named as (
        {{ pvmart.with_names(ref('int_self_controlled_scores'), ref('core_concepts')) }}
    )

    select
        dataset,
        {{ labels | join(', ') }},
        description,
        ic_delta,
        ic_delta_lower,
        ic_delta_upper,
        {{ pvmart.is_ic_delta_signal('ic_delta_lower') }} as is_ic_delta_signal,
        n_exposed,
        1000e0 * n_risk / n_exposed as risk_per_1000,
        {%- for name in ['risk'] + pvmart.control_windows() | list %}
        n_{{ name }},
        expected_{{ name }},
        {%- endfor %}
        control_ratio
    from named
    where {{ condition }}
{%- endmacro %}

{% macro is_ic_delta_signal(lower_limit) -%}
    {{ lower_limit }} > {{ var('ic_threshold') | float }}
{%- endmacro %}

{# The self-controlled scores of the main risk window. #}
{% macro main_self_controlled_scores() -%}
    (
        select * from {{ ref('int_self_controlled_scores') }}
        where dataset = {{ pvmart.quote_text(pvmart.risk_dataset()) }}
    )
{%- endmacro %}
