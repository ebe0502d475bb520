{#
    The columns that set a row of `estimates` against its row of `nulls` (Schuemie et al. 2014). The
    standard error is read back from the lower limit, as it is for the controls.
#}
{% macro calibrated_columns(estimates, nulls) -%}
    {%- set error -%}
        (ln({{ estimates }}.estimate / nullif({{ estimates }}.estimate_lower, 0)) / {{ nulls }}.z)
    {%- endset -%}
    {%- set variance = '(power(%s.null_sd, 2) + power(%s, 2))' | format(nulls, error) -%}
    {%- set ratio = '(nullif(%s.estimate, 0) / exp(%s.null_mean))' | format(estimates, nulls) -%}
    {%- set spread = 'nullif(sqrt(%s), 0)' | format(variance) -%}
    {{ ratio }} as calibrated_estimate,
    {%- for end, sign in [('lower', '-'), ('upper', '')] %}
    {{ ratio }} * exp({{ sign }}{{ nulls }}.z * case when {{ spread }} > 150 then 150 else {{ spread }} end)
        as calibrated_{{ end }},
    {%- endfor %}
    {{ pvmart.two_sided_p('ln(%s) / %s' | format(ratio, spread)) }} as calibrated_p
{%- endmacro %}


{# The chance that a standard normal is further from 0, to 2e-7 (Abramowitz and Stegun, 26.2.17). #}
{% macro two_sided_p(z) -%}
    {%- set t = '(1 / (1 + 0.2316419e0 * abs(%s)))' | format(z) -%}
    (sqrt(2 / pi()) * exp(-power({{ z }}, 2) / 2) * (
        {%- for weight in [0.319381530, -0.356563782, 1.781477937, -1.821255978, 1.330274429] %}
        {{ '+' if not loop.first }} ({{ weight }}e0) * power({{ t }}, {{ loop.index }})
        {%- endfor %}
    ))
{%- endmacro %}
