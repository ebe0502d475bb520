{# The rows of `counts` (n_both, n_drug, n_event, n_total), with the measures of their 2x2 table. #}
{% macro with_ratios(counts) -%}
    {%- set cells = ['drug_and_event', 'drug_only', 'event_only', 'neither'] -%}
    select
        *,
        least({{ cells | join(', ') }}) = 0 as has_zero_cell,
        {{ pvmart.chi_squared(*cells) }} as chi_squared,
        {{ pvmart.odds_ratio('ror', *cells) }},
        {{ pvmart.risk_ratio('prr', *cells) }}
    from (
        select
            *,
            {{ pvmart.named_cells(cells) }},
            cast(n_drug as double) * n_event / n_total as expected
        from {{ counts }}
    ) as cells
{%- endmacro %}

{# With no case, or no report to compare with, a ratio would show only the half that is added to an empty cell. #}
{% macro has_ratio() -%}
    n_both > 0 and n_total > n_drug
{%- endmacro %}

{# Whether the ROR or the PRR signals. `lower` names another lower limit to judge by its rule. #}
{% macro is_ratio_signal(measure, lower=none, n_both='n_both') -%}
    {%- set threshold = var('ror_threshold') if measure == 'ror' else var('prr_threshold') -%}
    coalesce({{ lower or measure ~ '_lower' }} > {{ threshold | float }}, false)
    and {{ n_both }} >= {{ var('min_reports') | int }}
{%- endmacro %}

{# ROR, PRR and IC, each with its limits and flag, from `with_ratios` and the IC's limits. #}
{% macro crude_columns() -%}
    {%- for measure in ['ror', 'prr'] %}
    {%- for end in ['', '_lower', '_upper'] %}
    case when {{ pvmart.has_ratio() }} then {{ measure }}{{ end }} end as {{ measure }}{{ end }},
    {%- endfor %}
    {{ pvmart.has_ratio() }} and {{ pvmart.is_ratio_signal(measure) }} as is_{{ measure }}_signal,
    {%- endfor %}
    {{ pvmart.ic_columns('ic', 'expected') }}
{%- endmacro %}

{% macro ic_columns(name, expected) -%}
    {{ pvmart.log2_shrunk_ratio('n_both', expected) }} as {{ name }},
    {{ name }}_lower,
    {{ name }}_upper,
    {{ name }}_lower > {{ var('ic_threshold') | float }} as is_{{ name }}_signal
{%- endmacro %}

{# `labels` and then the other columns of `signals`, from named rows that `PairScorer` scored. #}
{% macro signal_columns(scores, labels) -%}
    select
        {{ labels | join(', ') }},
        {{ pvmart.count_columns() | join(', ') }},
        expected,
        expected_adjusted,
        has_zero_cell,
        chi_squared,
        {{- pvmart.crude_columns() }},
        {{ pvmart.ic_columns('ic_adjusted', 'expected_adjusted') }},
        ebgm,
        ebgm_lower,
        ebgm_upper,
        ebgm_lower >= {{ var('ebgm_threshold') | float }} as is_ebgm_signal,
        description,
        case when left(dataset, 4) = 'ehr_' then 1000e0 * n_both / n_drug end as risk_per_1000
    from ({{ pvmart.with_ratios(scores) }}) as ratios
{%- endmacro %}
