{#
    Each question about a signal is one macro, which serves both a watchlist table and an analyst's
    table macro. Its arguments name relations:

      pairs    one row per pair asked about: dataset, drug, event, drug_key, event_key
      reports  the population to ask it of: rows of `core_cases`, such as `counted_reports()`

    `is_exposed` is a condition on `items`, a row of `core_case_drugs`: whether it counts as the drug.
#}

{# The CTEs `drug_cases`, `event_cases` and `pair_cases`: cases with the drug, event and both. #}
{% macro case_ctes(pairs, drug_condition='items.is_counted') -%}
    drug_cases as ({{ pvmart.cases_with(pairs, 'drug', drug_condition) }}),

    event_cases as ({{ pvmart.cases_with(pairs, 'event') }}),

    pair_cases as (
        select asked.drug_key, asked.event_key, drug_cases.report_key
        from {{ pairs }} as asked
        inner join drug_cases on asked.drug_key = drug_cases.drug_key
        inner join event_cases
            on asked.event_key = event_cases.event_key
            and drug_cases.report_key = event_cases.report_key
    )
{%- endmacro %}

{# One row per pair and report with any of `marks`, each a flag's name with its side and condition. #}
{% macro involved_reports(pairs, marks) -%}
    select
        drug_key, event_key, report_key
        {%- for name in marks %}, bool_or(mark = {{ loop.index }}) as {{ name }}{% endfor %}
    from (
        {%- for side, condition in marks.values() %}
        select asked.drug_key, asked.event_key, cases.report_key, {{ loop.index }} as mark
        from {{ pairs }} as asked
        inner join ({{ pvmart.cases_with(pairs, side, condition) }}) as cases
            on asked.{{ side }}_key = cases.{{ side }}_key
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as marks
    group by drug_key, event_key, report_key
{%- endmacro %}

{% macro cases_among(cases, reports) -%}
    select cases.* from {{ cases }} as cases
    inner join {{ reports }} as population on cases.report_key = population.report_key
{%- endmacro %}

{# Each pair's four counts in each stratum of `reports`, which has the columns in `strata`. #}
{% macro stratified_counts(pairs, reports, strata, is_exposed='items.is_counted') -%}
    {%- set columns = strata | join(', ') -%}
    with

    {{ pvmart.case_ctes(pairs, is_exposed) }},

    margins as ({{ pvmart.stratum_margins(reports, 'drug_cases', 'event_cases', columns) }}),

    together as (
        select pair_cases.drug_key, pair_cases.event_key, {{ columns }}, count(*) as n_reports
        from pair_cases
        inner join {{ reports }} as reports on pair_cases.report_key = reports.report_key
        group by pair_cases.drug_key, pair_cases.event_key, {{ columns }}
    )

    select
        asked.dataset,
        asked.drug,
        asked.event,
        {%- for stratum in strata %}
        totals.{{ stratum }},
        {%- endfor %}
        coalesce(together.n_reports, 0) as n_both,
        coalesce(drugs.n_reports, 0) as n_drug,
        coalesce(events.n_reports, 0) as n_event,
        totals.n_reports as n_total
    from {{ pairs }} as asked
    inner join margins as totals on asked.dataset = totals.dataset and totals.side = 'all'
    {%- for side in ['drug', 'event'] %}
    left join margins as {{ side }}s
        on asked.{{ side }}_key = {{ side }}s.item_key and {{ side }}s.side = '{{ side }}'
        and {{ pvmart.same_columns('totals', side ~ 's', strata) }}
    {%- endfor %}
    left join together
        on {{ pvmart.same_columns('asked', 'together', ['drug_key', 'event_key']) }}
        and {{ pvmart.same_columns('totals', 'together', strata) }}
{%- endmacro %}


{% macro same_columns(left, right, columns) -%}
    {%- for column in columns -%}
        {{ left }}.{{ column }} = {{ right }}.{{ column }}{{ ' and ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}


{# Whether the patient took the drug on this row of `core_case_drugs`, suspected or not. #}
{% macro was_taken(drugs) -%}
    {{ drugs }}.role_rank != {{ pvmart.drug_roles().index('DN') + 1 }}
{%- endmacro %}


{# The rows of `int_case_groups` for one side, in the shape that the count macros take. #}
{% macro grouped_reports(side) -%}
    select report_key, concept_key as {{ side }}_key
    from {{ ref('int_case_groups') }}
    where side = '{{ side }}' and is_scored
{%- endmacro %}
