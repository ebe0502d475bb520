{#
    Aggregates over one row per stratum: the Mantel-Haenszel odds ratio as the column NAME, and its
    Robins-Breslow-Greenland interval as NAME_lower and NAME_upper. The cells are SQL expressions,
    laid out as for `odds_ratio`. All three are NULL where the ratio would be zero or infinite.
#}
{% macro mantel_haenszel(name, a, b, c, d, level=none) -%}
    {%- set n = 'nullif(cast(%s as double), 0)' | format([a, b, c, d] | join(' + ')) -%}
    {%- set r = '((%s) / %s * (%s))' | format(a, n, d) -%}
    {%- set s = '((%s) / %s * (%s))' | format(b, n, c) -%}
    {%- set p = '((%s + %s) / %s)' | format(a, d, n) -%}
    {%- set q = '((%s + %s) / %s)' | format(b, c, n) -%}
    {%- set sum_r = 'nullif(%s, 0)' | format(pvmart.repeatable_sum(r)) -%}
    {%- set sum_s = 'nullif(%s, 0)' | format(pvmart.repeatable_sum(s)) -%}
    {%- set margin -%}
        {{ pvmart.z_score(level) }} * sqrt(
            {{ pvmart.repeatable_sum(p ~ ' * ' ~ r) }} / (2 * power({{ sum_r }}, 2))
            + {{ pvmart.repeatable_sum('%s * %s + %s * %s' | format(p, s, q, r)) }}
            / (2 * {{ sum_r }} * {{ sum_s }})
            + {{ pvmart.repeatable_sum(q ~ ' * ' ~ s) }} / (2 * power({{ sum_s }}, 2))
        )
    {%- endset -%}
    {#- One tiny stratum can give a margin whose exponential overflows. -#}
    {%- set margin = 'least(%s, 500)' | format(margin) -%}
    {{ sum_r }} / {{ sum_s }} as {{ name }},
    {{ sum_r }} / {{ sum_s }} * exp(-{{ margin }}) as {{ name }}_lower,
    {{ sum_r }} / {{ sum_s }} * exp({{ margin }}) as {{ name }}_upper
{%- endmacro %}


{# A sum of doubles depends on the order of the rows. A sum of decimals does not. #}
{% macro repeatable_sum(expression) -%}
    cast(sum(cast({{ expression }} as decimal(38, 20))) as double)
{%- endmacro %}
