{# Whether a row of `int_gamma_quantiles` covers this shape and probability. #}
{% macro is_gamma_piece(piece, shape, probability) -%}
    {{ piece }}.piece_step = floor(64 * log2({{ shape }}))
    and {{ piece }}.piece_probability = round(cast({{ probability }} as double), 6)
{%- endmacro %}


{# The log2 of the unit-rate quantile, from the row that covers the shape. #}
{% macro gamma_piece_value(piece, shape) -%}
    {%- set offset = '(64 * log2(%s) - %s.piece_step)' | format(shape, piece) -%}
    {{ piece }}.piece_start
    + {{ offset }} * ({{ piece }}.piece_slope + {{ offset }} * {{ piece }}.piece_bend)
{%- endmacro %}


{# Stores `log2_gamma_quantile(shape, probability)`, for a rate of 1, which needs no Python. #}
{% macro create_log2_gamma_quantile() -%}
    {%- call pvmart.analyst_macro('log2_gamma_quantile(shape, probability)', is_table=false) -%}
        coalesce(
            (
                select {{ pvmart.gamma_piece_value('pieces', 'shape') }}
                from {{ ref('int_gamma_quantiles') }} as pieces
                where {{ pvmart.is_gamma_piece('pieces', 'shape', 'probability') }}
            ),
            case when shape is not null then error(
                'Gamma quantiles are stored for shapes from 1/16 to 2^34, at the limits of '
                || 'intervals of 0.8, 0.9, 0.95, 0.98, 0.99, 0.995 and 0.999.'
            ) end
        )
    {%- endcall -%}
{%- endmacro %}


{#
    For the body of an analyst's macro: the columns NAME, NAME_lower and NAME_upper of a shrunk
    observed-to-expected ratio. Its model must depend on `int_gamma_quantiles`.
#}
{% macro log2_ratio_with_limits(name, observed, expected, level, shrinkage='0.5e0') -%}
    {{ pvmart.log2_shrunk_ratio(observed, expected, shrinkage) }} as {{ name }}
    {%- for limit, sign in [('lower', '-'), ('upper', '+')] -%},
    {{ adapter.quote(target.schema) }}.log2_gamma_quantile(
        {{ observed }} + {{ shrinkage }}, (1 {{ sign }} {{ level }}) / 2
    ) - log2({{ expected }} + {{ shrinkage }}) as {{ name }}_{{ limit }}
    {%- endfor %}
{%- endmacro %}
