{#
    Each question about a signal is one macro, which serves both a watchlist table and an analyst's
    table macro. Its arguments are:

      pairs       a relation, with one row per pair asked about: dataset, drug, event, drug_key, event_key
      population  the reports to ask it of: `whole_population()` or `given_population()`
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

{# One row per pair and report with any of `marks`: each a flag's name, with its side and a query of cases. #}
{% macro involved_reports(pairs, marks) -%}
    select
        drug_key, event_key, report_key
        {%- for name in marks %}, bool_or(mark = {{ loop.index }}) as {{ name }}{% endfor %}
    from (
        {%- for side, cases in marks.values() %}
        select asked.drug_key, asked.event_key, cases.report_key, {{ loop.index }} as mark
        from {{ pairs }} as asked
        inner join ({{ cases }}) as cases on asked.{{ side }}_key = cases.{{ side }}_key
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ) as marks
    group by drug_key, event_key, report_key
{%- endmacro %}

{% macro cases_among(cases, reports) -%}
    select cases.* from {{ cases }} as cases
    inner join {{ reports }} as population on cases.report_key = population.report_key
{%- endmacro %}

{# The three of `case_ctes` as one relation, so that one pass counts them all. A side that is absent is 0. #}
{% macro cases_of_each_side() -%}
    (
        select drug_key, event_key, report_key from pair_cases
        union all
        select drug_key, 0, report_key from drug_cases
        union all
        select 0, event_key, report_key from event_cases
    )
{%- endmacro %}

{# Whether a row of `counts`, from `cases_of_each_side`, is that of the `drug`, `event` or `both` of a pair. #}
{% macro is_side_of(counts, side, pair) -%}
    {{ counts }}.drug_key = {{ 0 if side == 'event' else pair ~ '.drug_key' }}
    and {{ counts }}.event_key = {{ 0 if side == 'drug' else pair ~ '.event_key' }}
{%- endmacro %}

{# Each pair's four counts for each value of `strata`, which are among `report_kinds`. #}
{% macro stratified_counts(pairs, population, strata) -%}
    {%- set columns = strata | join(', ') -%}
    with

    {{ pvmart.case_ctes(pairs, population.is_exposed) }},

    tallies as (
        select cases.drug_key, cases.event_key, {{ columns }}, count(*) as n_reports
        from ({{ pvmart.described_reports(population.reports) }}) as reports
        inner join {{ pvmart.cases_of_each_side() }} as cases on reports.report_key = cases.report_key
        group by cases.drug_key, cases.event_key, {{ columns }}
    )

    select
        asked.dataset,
        asked.drug,
        asked.event,
        totals.{{ strata | join(', totals.') }},
        {%- for side in ['both', 'drug', 'event'] %}
        coalesce(of_{{ side }}.n_reports, 0) as n_{{ side }},
        {%- endfor %}
        totals.n_reports as n_total
    from {{ pairs }} as asked
    inner join ({{ pvmart.report_totals(population, ['dataset'] + strata) }}) as totals
        on asked.dataset = totals.dataset
    {%- for side in ['both', 'drug', 'event'] %}
    left join tallies as of_{{ side }}
        on {{ pvmart.is_side_of('of_' ~ side, side, 'asked') }}
        {%- for name in strata %} and totals.{{ name }} is not distinct from of_{{ side }}.{{ name }}{% endfor %}
    {%- endfor %}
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
