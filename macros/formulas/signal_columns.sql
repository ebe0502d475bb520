{# The columns of `signals`, between `labels` and `extras`, from rows that `PairScorer` scored. #}
{% macro signal_columns(scores, labels, extras=[]) -%}
    with cells as (
        select
            *,
            cast(n_both as double) as drug_and_event,
            cast(n_drug - n_both as double) as drug_only,
            cast(n_event - n_both as double) as event_only,
            cast(n_total - n_drug - n_event + n_both as double) as neither,
            cast(n_drug as double) * n_event / n_total as expected
        from {{ scores }}
    ),

    {%- set cells = ['drug_and_event', 'drug_only', 'event_only', 'neither'] %}

    ratios as (
        select
            *,
            {{ pvmart.odds_ratio('ror', *cells) }},
            {{ pvmart.risk_ratio('prr', *cells) }}
        from cells
    )

    select
        {{ labels | join(', ') }},
        n_both,
        n_drug,
        n_event,
        n_total,
        expected,
        expected_adjusted,
        least({{ cells | join(', ') }}) = 0 as has_zero_cell,
        {{ pvmart.chi_squared(*cells) }} as chi_squared,
        {%- for measure in ['ror', 'prr'] %}
        {{ measure }},
        {{ measure }}_lower,
        {{ measure }}_upper,
        {{ measure }}_lower > {{ var(measure ~ '_threshold') | float }}
            and n_both >= {{ var('min_reports') | int }} as is_{{ measure }}_signal,
        {%- endfor %}
        {%- for measure, expected in [('ic', 'expected'), ('ic_adjusted', 'expected_adjusted')] %}
        {{ pvmart.log2_shrunk_ratio('n_both', expected) }} as {{ measure }},
        {{ measure }}_lower,
        {{ measure }}_upper,
        {{ measure }}_lower > {{ var('ic_threshold') | float }} as is_{{ measure }}_signal,
        {%- endfor %}
        ebgm,
        ebgm_lower,
        ebgm_upper,
        ebgm_lower >= {{ var('ebgm_threshold') | float }} as is_ebgm_signal
        {%- for column in extras %},
        {{ column }}
        {%- endfor %}
    from ratios
{%- endmacro %}
