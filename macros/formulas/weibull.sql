{#
    The maximum-likelihood Weibull fit for each value of `keys` in `times`, which has one row per
    distinct `duration` above 0, with its `n_times`. It is SQL so that a plain client can fit any pair.

    The shape's profile score is tried on a grid from 0.05 to 55, in steps of 2%. One Newton step
    from the nearest point is then good to four digits. The interval is Wald's, on the log scale.
#}
{% macro weibull_fits(times, keys, min_times=5) -%}
    {%- set columns = keys | join(', ') -%}
    with

    -- Relative to the longest, so that no power overflows.
    logs as (
        select {{ columns }}, n_times, ln(duration) as log_time,
            ln(duration / max(duration) over (partition by {{ columns }})) as x
        from {{ times }} as times
    ),

    sums as (
        select
            {{ columns }}, shapes.k, sum(n_times) as n, max(log_time) as log_longest,
            {{ pvmart.repeatable_sum('n_times * x') }} / sum(n_times) as mean_x
            {%- for power in [0, 1, 2] -%},
            {{ pvmart.repeatable_sum('n_times * exp(shapes.k * x)' ~ ' * x' * power) }} as s{{ power }}
            {%- endfor %}
        from logs
        cross join (select exp(grid.n / 50e0) as k from ({{ pvmart.whole_numbers(-150, 200) }}) as grid) as shapes
        group by {{ columns }}, shapes.k
        having sum(n_times) >= {{ min_times }} and count(*) > 1
    ),

    slopes as (
        select *, 1 / k + mean_x - s1 / s0 as score, 1 / (k * k) + s2 / s0 - power(s1 / s0, 2) as information
        from sums
    ),

    nearest as (
        select *, k + score / information as shape
        from slopes
        where abs(score / information) < 0.02e0 * k
        qualify row_number() over (partition by {{ columns }} order by abs(score / information), k) = 1
    )

    select
        {{ columns }},
        {{ pvmart.ratio_with_limits('weibull_shape', 'shape', '1 / (n * information * k * k)') }},
        exp(log_longest + (ln(s0 / n) + (shape - k) * s1 / s0) / shape) as weibull_scale
    from nearest
{%- endmacro %}
