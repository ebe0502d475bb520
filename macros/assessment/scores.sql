{# The rows of `source`, with the IC's interval for two of its columns as NAME_lower, NAME_upper. #}
{% macro with_ic_limits(source, name, observed, expected) -%}
    {%- set shape = '(' ~ observed ~ ' + 0.5e0)' -%}
    {%- set level = var('confidence_level') | float -%}
    select
        unlimited.*
        {%- for limit in ['lower', 'upper'] -%},
        {{ pvmart.gamma_piece_value(limit ~ '_pieces', shape) }}
        - log2({{ expected }} + 0.5e0) as {{ name }}_{{ limit }}
        {%- endfor %}
    from {{ source }} as unlimited
    {%- for limit, probability in [('lower', (1 - level) / 2), ('upper', (1 + level) / 2)] %}
    left join {{ ref('int_gamma_quantiles') }} as {{ limit }}_pieces
        on {{ pvmart.is_gamma_piece(limit ~ '_pieces', shape, probability) }}
    {%- endfor %}
{%- endmacro %}


{# `labels`, then the unadjusted columns of `signals`, from n_both, n_drug, n_event and n_total. #}
{% macro crude_scores(counts, labels) -%}
    with

    limited as (
        {{ pvmart.with_ic_limits(counts, 'ic', 'n_both',
            'cast(n_drug as double) * n_event / n_total') }}
    ),

    measured as ({{ pvmart.with_ratios('limited') }})

    select
        {{ labels | join(', ') }},
        {{ pvmart.count_columns() | join(', ') }},
        expected,
        has_zero_cell,
        {{- pvmart.crude_columns() }}
    from measured
{%- endmacro %}


{% macro count_columns() -%}
    {{ return(['n_both', 'n_drug', 'n_event', 'n_total']) }}
{%- endmacro %}


{# The four cells of the 2x2 table, as doubles with these names, from the four counts. #}
{% macro named_cells(names, prefix='') -%}
    {%- for cell in ['@both', '@drug - @both', '@event - @both', '@total - @drug - @event + @both'] -%}
        cast({{ cell | replace('@', prefix ~ 'n_') }} as double) as {{ names[loop.index0] }}
        {{- ', ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
