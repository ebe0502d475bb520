{# Scores among reports with the drug or its comparator. `pairs` has `comparator` and its key. #}
{% macro active_comparisons_of(pairs, population) -%}
    with

    comparisons as (select * from {{ pairs }}),

    arms as (select distinct drug_key, comparator_key from comparisons),

    comparators as (select comparator_key as drug_key from comparisons),

    event_cases as ({{ pvmart.cases_with('comparisons', 'event') }}),

    -- A report with both the drug and a comparator counts for the drug, as it does in `signals`.
    compared_reports as (
        select armed.drug_key, armed.comparator_key, armed.report_key, bool_or(armed.is_drug) as has_drug
        from (
            {%- for key, asked, condition in [
                ('drug_key', 'comparisons', population.is_exposed),
                ('comparator_key', 'comparators', population.has_role)
            ] %}
            select arms.drug_key, arms.comparator_key, cases.report_key, {{ loop.first | lower }} as is_drug
            from arms
            inner join ({{ pvmart.cases_with(asked, 'drug', condition) }}) as cases
                on arms.{{ key }} = cases.drug_key
            {{ 'union all' if not loop.last }}
            {%- endfor %}
        ) as armed
        inner join {{ population.reports }} as population on armed.report_key = population.report_key
        group by armed.drug_key, armed.comparator_key, armed.report_key
    ),

    counts as (
        select
            comparisons.dataset,
            comparisons.drug,
            comparisons.event,
            comparisons.comparator,
            count(event_cases.report_key) filter (where compared_reports.has_drug) as n_both,
            count(*) filter (where compared_reports.has_drug) as n_drug,
            count(event_cases.report_key) as n_event,
            count(*) as n_total
        from comparisons
        inner join compared_reports
            on {{ pvmart.same_columns('comparisons', 'compared_reports',
                ['drug_key', 'comparator_key']) }}
        left join event_cases
            on comparisons.event_key = event_cases.event_key
            and compared_reports.report_key = event_cases.report_key
        group by comparisons.dataset, comparisons.drug, comparisons.event, comparisons.comparator
    ),

    with_both_arms as (select * from counts where n_drug > 0 and n_total > n_drug),

    scored as (
        {{ pvmart.crude_scores('with_both_arms', ['dataset', 'drug', 'event', 'comparator']) }}
    )

    select * from scored
    order by dataset, drug, event, comparator
{%- endmacro %}
