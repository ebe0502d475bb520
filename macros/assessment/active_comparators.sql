{# Scores among reports with the drug or its comparator. `pairs` has `comparator` and its key. #}
{% macro active_comparisons_of(pairs, reports) -%}
    with

    comparisons as (select * from {{ pairs }}),

    compared_sets as (
        select drug_key from comparisons
        union
        select comparator_key as drug_key from comparisons
    ),

    drug_cases as ({{ pvmart.cases_with('compared_sets', 'drug', 'items.is_counted') }}),

    event_cases as ({{ pvmart.cases_with('comparisons', 'event') }}),

    -- A report with both the drug and a comparator counts for the drug, as it does in `signals`.
    compared_reports as (
        select
            arms.drug_key,
            arms.comparator_key,
            drug_cases.report_key,
            bool_or(arms.arm_key = arms.drug_key) as has_drug
        from (
            select drug_key, comparator_key, drug_key as arm_key from comparisons
            union
            select drug_key, comparator_key, comparator_key as arm_key from comparisons
        ) as arms
        inner join drug_cases on arms.arm_key = drug_cases.drug_key
        inner join {{ reports }} as population
            on drug_cases.report_key = population.report_key
        group by arms.drug_key, arms.comparator_key, drug_cases.report_key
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
