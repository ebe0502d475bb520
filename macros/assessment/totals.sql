{#
    A population is what a question is asked of, as a dict of SQL:

      reports        a relation: rows of `core_cases`
      has_role       a condition on `items`, a row of `core_case_drugs`: whether its role counts
      is_narrowed    the same: whether it is of the product and route that were asked for
      is_exposed     both
      is_restricted  a condition on a macro's arguments. Unless it holds, the totals are stored
#}
{% macro whole_population() -%}
    {{ return({
        'reports': pvmart.counted_reports(), 'has_role': 'items.is_counted', 'is_narrowed': 'true',
        'is_exposed': 'items.is_counted', 'is_restricted': none
    }) }}
{%- endmacro %}

{# The columns by which reports are totalled, each from a row of `core_cases`. #}
{% macro report_kinds() -%}
    {#- A report dated by year alone is certain to have arrived only at that year's end. -#}
    {{ return({
        'dataset': 'dataset', 'stratum_key': 'stratum_key', 'age_group': 'age_group', 'sex': 'sex',
        'year': 'year', 'reporter': 'reporter', 'is_us': "country = 'US'", 'is_serious': 'is_serious',
        'month_end': "case received_date_precision
            when 'year' then make_date(year, 12, 31) else last_day(received_date) end",
        'has_primary': 'has_primary'
    }) }}
{%- endmacro %}

{% macro described_reports(reports) -%}
    select
        population.report_key
        {%- for name, value in pvmart.report_kinds().items() %}, {{ value }} as {{ name }}{% endfor %}
    from {{ reports }} as population
{%- endmacro %}

{% macro stored_unless_restricted(name, population, stored, counted) -%}
    {{ pvmart.either(name, population.is_restricted, counted, stored) if population.is_restricted else stored }}
{%- endmacro %}

{# The population's `n_reports` by `columns`, which are among `report_kinds`. #}
{% macro report_totals(population, columns) -%}
    {%- set listed = columns | join(', ') -%}
    {%- set stored -%}
        select {{ listed }}, cast(sum(n_reports) as bigint) as n_reports from {{ ref('int_report_totals') }}
        where drug_key is null
        group by {{ listed }}
    {%- endset -%}
    {%- set counted -%}
        select {{ listed }}, count(*) as n_reports
        from ({{ pvmart.described_reports(population.reports) }}) as described
        group by {{ listed }}
    {%- endset -%}
    {{ pvmart.stored_unless_restricted('totals', population, stored, counted) }}
{%- endmacro %}

{# For each drug that is `wanted`: the reports that list it as taken, and in a role that counts. #}
{% macro count_drugs(reports, has_role, wanted='true') -%}
    select
        items.drug_key,
        count(case when {{ pvmart.was_taken('items') }} then 1 end) as n_reports,
        count(case when {{ has_role }} then 1 end) as n_suspected
    from {{ ref('core_case_drugs') }} as items
    where {{ wanted }} and items.report_key in (select population.report_key from {{ reports }} as population)
    group by items.drug_key
{%- endmacro %}

{% macro drug_totals(population, wanted='true') -%}
    {%- set stored -%}
        select drug_key, n_reports, n_suspected from {{ ref('int_report_totals') }} where drug_key is not null
    {%- endset -%}
    {{ pvmart.stored_unless_restricted(
        'drug_totals', population, stored, pvmart.count_drugs(population.reports, population.has_role, wanted)
    ) }}
{%- endmacro %}
