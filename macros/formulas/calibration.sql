{#
    The columns that set a row of `estimates` against its row of `nulls` (Schuemie et al. 2014 and
    2018). The standard error is read back from the lower limit, as it is for the controls.

    A limit is the true log ratio x at which the estimate would be z standard deviations from
    `mean_intercept + mean_slope * x`. That deviation grows with |x|, so x is a quadratic's root.
#}
{% macro calibrated_columns(estimates, nulls) -%}
    {%- set z, slope, sd = nulls ~ '.z', nulls ~ '.mean_slope', nulls ~ '.sd_intercept' -%}
    {%- set log_ratio = 'ln(nullif(%s.estimate, 0))' | format(estimates) -%}
    {%- set variance = 'power(ln(nullif(%s.estimate, 0) / nullif(%s.estimate_lower, 0)) / %s, 2)'
        | format(estimates, estimates, z) -%}
    {%- set excess = '(%s - %s.mean_intercept)' | format(log_ratio, nulls) -%}
    {%- set curvature = '(power(%s, 2) - power(%s * %s.sd_slope, 2))' | format(slope, z, nulls) -%}
    exp({{ excess }} / {{ slope }}) as calibrated_estimate,
    {%- for end, sign in [('lower', '-'), ('upper', '+')] %}
    {%- set growth -%}
        {{ nulls }}.sd_slope * sign({{ excess }} {{ sign }} {{ z }} * sqrt(power({{ sd }}, 2) + {{ variance }}))
    {%- endset -%}
    {%- set limit -%}
        ({{ slope }} * {{ excess }} + power({{ z }}, 2) * {{ sd }} * {{ growth }} {{ sign }} {{ z }} * sqrt(
            power({{ slope }} * {{ sd }} + {{ excess }} * {{ growth }}, 2) + {{ curvature }} * {{ variance }}
        )) / {{ curvature }}
    {%- endset %}
    exp(case when {{ limit }} > 500 then 500 else {{ limit }} end) as calibrated_{{ end }},
    {%- endfor %}
    {{ pvmart.two_sided_p('(%s - %s.null_mean) / nullif(sqrt(power(%s.null_sd, 2) + %s), 0)'
        | format(log_ratio, nulls, nulls, variance)) }} as calibrated_p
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
