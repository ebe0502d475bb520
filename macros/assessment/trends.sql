{% macro trend_periods() -%}
    {{ return(['month', 'quarter', 'year']) }}
{%- endmacro %}


{# Scores on the reports received by the end of each period. `period` is a SQL expression. #}
{% macro trends_of(pairs, population, period) -%}
    with

    by_month as ({{ pvmart.stratified_counts(pairs, population, ['month_end']) }}),

    in_periods as (
        select
            *,
            last_day(make_date(
                year(month_end),
                case {{ period }}
                    when 'month' then month(month_end)
                    when 'quarter' then 3 * quarter(month_end)
                    when 'year' then 12
                end,
                1
            )) as period_end
        from by_month
        where month_end is not null
    ),

    cumulative as (
        select
            dataset,
            drug,
            event,
            period_end,
            cast(sum(n_both) as bigint) as n_new
            {%- for count in pvmart.count_columns() -%},
            cast(
                sum(sum({{ count }})) over (partition by dataset, drug, event order by period_end)
                as bigint
            ) as {{ count }}
            {%- endfor %}
        from in_periods
        group by dataset, drug, event, period_end
    ),

    since_first_report as (select * from cumulative where n_drug > 0),

    scored as (
        {{ pvmart.crude_scores(
            'since_first_report', ['dataset', 'drug', 'event', 'period_end', 'n_new']
        ) }}
    )

    select
        *
        {%- for measure in ['ror', 'prr', 'ic'] -%},
        min(case when is_{{ measure }}_signal then period_end end)
            over (partition by dataset, drug, event) as first_{{ measure }}_signal
        {%- endfor %}
    from scored
    order by dataset, drug, event, period_end
{%- endmacro %}
