{#
    Closed-form measures of a 2x2 table. Arguments are SQL expressions of type double:
    a = drug and event, b = drug only, c = event only, d = neither.
#}

{% macro z_score(level=none) -%}
    {%- set level = level or var('confidence_level') -%}
    {%- set quantiles = {
        0.8: 1.2815515655446004, 0.9: 1.6448536269514722, 0.95: 1.959963984540054,
        0.98: 2.3263478740408408, 0.99: 2.5758293035489004, 0.995: 2.807033768343811,
        0.999: 3.2905267314919255
    } -%}
    {%- if level | float not in quantiles -%}
        {%- do exceptions.raise_compiler_error(
            'A confidence level must be one of ' ~ quantiles | join(', ') ~ ', not ' ~ level ~ '.'
        ) -%}
    {%- endif -%}
    {{ quantiles[level | float] }}e0
{%- endmacro %}


{# The columns NAME, NAME_lower and NAME_upper, from a ratio and the variance of its logarithm. #}
{% macro ratio_with_limits(name, ratio, log_variance) -%}
    {%- set margin = pvmart.z_score() ~ ' * sqrt(greatest(' ~ log_variance ~ ', 0))' -%}
    {{ ratio }} as {{ name }},
    {{ ratio }} * exp(-{{ margin }}) as {{ name }}_lower,
    {{ ratio }} * exp({{ margin }}) as {{ name }}_upper
{%- endmacro %}


{# Half is added to each cell when any is zero. #}
{% macro odds_ratio(name, a, b, c, d) -%}
    {%- set half = 'case when least(' ~ [a, b, c, d] | join(', ') ~ ') = 0 then 0.5e0 else 0e0 end' -%}
    {%- set a, b, c, d = pvmart.add_to_each([a, b, c, d], half) -%}
    {{ pvmart.ratio_with_limits(
        name,
        '(%s * %s / (%s * %s))' | format(a, d, b, c),
        '1 / %s + 1 / %s + 1 / %s + 1 / %s' | format(a, b, c, d)
    ) }}
{%- endmacro %}


{# Half is added to each cell when either side has no event. #}
{% macro risk_ratio(name, a, b, c, d) -%}
    {%- set half = 'case when least(' ~ a ~ ', ' ~ c ~ ') = 0 then 0.5e0 else 0e0 end' -%}
    {%- set a, b, c, d = pvmart.add_to_each([a, b, c, d], half) -%}
    {{ pvmart.ratio_with_limits(
        name,
        '(%s / (%s + %s) / (%s / (%s + %s)))' | format(a, a, b, c, c, d),
        '1 / %s - 1 / (%s + %s) + 1 / %s - 1 / (%s + %s)' | format(a, a, b, c, c, d)
    ) }}
{%- endmacro %}


{% macro add_to_each(cells, addend) -%}
    {%- set sums = [] -%}
    {%- for cell in cells %}{% do sums.append('(' ~ cell ~ ' + ' ~ addend ~ ')') %}{% endfor -%}
    {{ return(sums) }}
{%- endmacro %}


{# With Yates' correction, clamped at zero. #}
{% macro chi_squared(a, b, c, d) -%}
    {%- set n = '(' ~ [a, b, c, d] | join(' + ') ~ ')' -%}
    coalesce(
        {{ n }} * power(greatest(abs({{ a }} * {{ d }} - {{ b }} * {{ c }}) - {{ n }} / 2, 0), 2)
        / nullif(({{ a }} + {{ b }}) * ({{ c }} + {{ d }}) * ({{ a }} + {{ c }}) * ({{ b }} + {{ d }}), 0),
        0
    )
{%- endmacro %}


{# The log2 of a shrunk observed-to-expected ratio; with the default shrinkage, the IC. #}
{% macro log2_shrunk_ratio(observed, expected, shrinkage='0.5e0') -%}
    log2(({{ observed }} + {{ shrinkage }}) / ({{ expected }} + {{ shrinkage }}))
{%- endmacro %}
