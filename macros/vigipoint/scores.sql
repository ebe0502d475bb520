{# A var that must be a number within limits. #}
{% macro checked_number(name, least, most) -%}
    {%- set number = var(name) | float(none) -%}
    {%- if number is none or not least <= number <= most -%}
        {%- do exceptions.raise_compiler_error(
            'The var %s must be a number from %s to %s, not %s.' | format(name, least, most, var(name))
        ) -%}
    {%- endif -%}
    cast({{ number }} as double)
{%- endmacro %}


{% macro adaptive_shrinkage(n_subset) -%}
    greatest(
        {{ pvmart.checked_number('key_feature_min_shrinkage', 0.1, 1000000) }},
        {{ pvmart.checked_number('key_feature_shrinkage', 0, 1) }} * {{ n_subset }}
    )
{%- endmacro %}


{# The count that would give the subset the comparator's odds. A zero divisor becomes a half. #}
{% macro expected_at_odds(subset_others, comparator_count, comparator_others) -%}
    (cast({{ subset_others }} as double) * {{ comparator_count }} / greatest({{ comparator_others }}, 0.5e0))
{%- endmacro %}


{% macro share(count, others) -%}
    (cast({{ count }} as double) / nullif({{ count }} + {{ others }}, 0))
{%- endmacro %}


{# An aggregate over comparators, each with a verdict of 1, -1 or 0: whether all point one way. #}
{% macro is_unanimous(verdict) -%}
    abs(sum({{ verdict }})) = count(*)
{%- endmacro %}


{% macro direction(sign) -%}
    case when {{ sign }} > 0 then 'over' when {{ sign }} < 0 then 'under' end
{%- endmacro %}


{# The keys of the sets in `int_report_sets`. #}
{% macro set_key(kind, names) -%}
    {{ pvmart.hash_key(["'" ~ kind ~ "'"] + names) }}
{%- endmacro %}


{% macro adjusting_covariates() -%}
    {%- set covariates = var('key_feature_adjust_for') or [] -%}
    {{ return([covariates] if covariates is string else covariates | unique | list) }}
{%- endmacro %}
