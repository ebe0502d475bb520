{% macro adaptive_shrinkage(n_subset) -%}
    greatest(
        {{ pvmart.number_var('key_feature_min_shrinkage', 0.1, 1000000) }},
        {{ pvmart.number_var('key_feature_shrinkage', 0, 1) }} * {{ n_subset }}
    )
{%- endmacro %}


{#
    At any level and threshold, a feature is under-represented only if more than 0.3 times the root
    of the shrinkage is expected. This is how many of the comparator's reports that takes.
#}
{% macro least_notable_count(n_subset, n_comparator) -%}
    {%- set expected = '0.3e0 * sqrt(' ~ pvmart.adaptive_shrinkage(n_subset) ~ ')' -%}
    {{ expected }} * {{ n_comparator }} / ({{ n_subset }} + {{ expected }})
{%- endmacro %}

{# The count that would give the subset the comparator's odds. A zero divisor becomes a half. #}
{% macro expected_at_odds(subset_others, comparator_count, comparator_others) -%}
    (cast({{ subset_others }} as double) * {{ comparator_count }} / greatest({{ comparator_others }}, 0.5e0))
{%- endmacro %}


{% macro share(count, others) -%}
    (cast({{ count }} as double) / nullif({{ count }} + {{ others }}, 0))
{%- endmacro %}


{# The ends of the names of the limits at the chosen level, and at those that are always tried. #}
{% macro level_suffixes() -%}
    {{ return(['', '_95', '_99', '_999']) }}
{%- endmacro %}

{# The paper's rule, on a row of scores: 1 for over-represented, -1 for under-represented, else 0. #}
{% macro paper_verdict(suffix='') -%}
    {%- set threshold = pvmart.number_var('key_feature_threshold', 0, 100) -%}
    case
        when log2_or_lower{{ suffix }} > {{ threshold }} then 1
        when log2_or_upper{{ suffix }} < -{{ threshold }} then -1
        else 0
    end
{%- endmacro %}

{#
    The paper's verdict, where the feature's absence also differs, the other way. Otherwise five
    reports that all have a common value would expect none, and make it key.
#}
{% macro verdict(suffix='') -%}
    case {{ pvmart.paper_verdict(suffix) }}
        when 1 then case when absence_log2_or_upper{{ suffix }} < 0 then 1 else 0 end
        when -1 then case when absence_log2_or_lower{{ suffix }} > 0 then -1 else 0 end
        else 0
    end
{%- endmacro %}

{# An aggregate over comparators, each with a verdict of 1, -1 or 0: whether all point one way. #}
{% macro is_unanimous(verdict) -%}
    abs(sum({{ verdict }})) = count(*)
{%- endmacro %}


{% macro direction(sign) -%}
    case when {{ sign }} > 0 then 'over' when {{ sign }} < 0 then 'under' end
{%- endmacro %}


{% macro adjusting_covariates() -%}
    {%- set covariates = var('key_feature_adjust_for') or [] -%}
    {{ return([covariates] if covariates is string else covariates | unique | list) }}
{%- endmacro %}
