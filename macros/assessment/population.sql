{#
    The restrictions that analysts' macros share. Inside a macro, each is called given_NAME, so that
    it cannot be taken for a column.
#}

{# Those that choose the reports, and so narrow all four cells, in the order of a study's flow. #}
{% macro population_parameters() -%}
    {{ return([
        'dataset', 'received_from', 'received_to', 'features', 'without_features', 'indication', 'roles'
    ]) }}
{%- endmacro %}

{% macro restriction_parameters() -%}
    {{ return(pvmart.population_parameters() + ['product', 'route']) }}
{%- endmacro %}

{% macro given(names, separator=', ', ending='') -%}
    {% for name in names %}given_{{ name }}{{ ending }}{{ separator if not loop.last }}{% endfor %}
{%- endmacro %}

{# Whether any restriction but `dataset` is given. #}
{% macro is_restricted() -%}
    ({{ pvmart.given(pvmart.restriction_parameters() | reject('eq', 'dataset') | list, ' or ', ' is not null') }})
{%- endmacro %}

{# A call of one of the macros that `create_population` stores. #}
{% macro stored_call(name, parameters) -%}
    {{ pvmart.working_schema() }}.{{ name }}({{ pvmart.given(parameters) }})
{%- endmacro %}

{# Every counted report of the dataset, with a column meets_NAME for each of `report_tests`. #}
{% macro screened_reports() -%}
    {{ pvmart.stored_call('screened_reports', pvmart.population_parameters()) }}
{%- endmacro %}

{% macro report_tests() -%}
    {{ return(['dates', 'features', 'without_features', 'indication', 'roles']) }}
{%- endmacro %}

{% macro meets_restrictions() -%}
    (meets_{{ pvmart.report_tests() | join(' and meets_') }})
{%- endmacro %}

{# The CTEs that `given_population` reads. `with_screened` adds the reports left out too, as `screened`. #}
{% macro population_ctes(with_screened=false) -%}
    {{ 'screened as (select * from %s),' | format(pvmart.screened_reports()) if with_screened }}

    restricted_reports as (
        select * from {{ 'screened' if with_screened else pvmart.screened_reports() }}
        where {{ pvmart.meets_restrictions() }}
    ),

    whole_reports as not materialized {{ pvmart.counted_reports() }}
{%- endmacro %}

{# Whether some of a dataset's reports may be left out. #}
{% macro leaves_reports_out() -%}
    ({{ pvmart.given(pvmart.population_parameters()[1:], ' or ', ' is not null') }})
{%- endmacro %}

{# What `whole_population` is to a model. It may hold other datasets than the one that was asked for. #}
{% macro given_population() -%}
    {{ return({
        'reports': pvmart.either_cte(pvmart.leaves_reports_out(), 'restricted_reports', 'whole_reports'),
        'has_role': pvmart.has_given_role(), 'is_narrowed': pvmart.is_narrowed_drug(),
        'is_exposed': pvmart.has_given_role() ~ ' and ' ~ pvmart.is_narrowed_drug(),
        'is_restricted': pvmart.leaves_reports_out()
    }) }}
{%- endmacro %}

{#
    A query of messages. That of an empty population sorts last, since any other fault causes it.
    `asked` has the datasets in question: reports in some other one do not make a population.
#}
{% macro restriction_faults(asked=none) -%}
    {%- set is_empty -%}
        select 'These restrictions leave no report: ' || concat_ws(', '
            {%- for name in pvmart.population_parameters() -%},
            '{{ name }} := ' || cast(given_{{ name }} as varchar)
            {%- endfor %}
        ) || '. Loosen one of them.' as message
        where not exists (
            select 1 from (select distinct kept.dataset from restricted_reports as kept) as kept
            {%- if asked %}
            where kept.dataset in (select asked.dataset from {{ asked }} as asked)
                or not exists (select 1 from {{ asked }})
            {%- endif %}
        )
    {%- endset -%}
    select message from {{ pvmart.stored_call('restriction_faults', pvmart.restriction_parameters()) }}
    union all
    select * from ({{ pvmart.faults_if('emptiness', pvmart.leaves_reports_out(), is_empty) }})
{%- endmacro %}

{# One text, or a list of them, as a list. #}
{% macro as_list(argument) -%}
    case when {{ argument }} is not null then coalesce(
        try_cast(cast({{ argument }} as varchar) as varchar[]), [cast({{ argument }} as varchar)]
    ) end
{%- endmacro %}

{% macro given_roles() -%}
    {{ pvmart.as_list('upper(cast(given_roles as varchar))') }}
{%- endmacro %}

{# Whether `items`, a row of `core_case_drugs`, has a role that counts in this analysis. #}
{% macro has_given_role() -%}
    case when given_roles is null then items.is_counted
        else list_contains({{ pvmart.given_roles() }}, {{ pvmart.role_of_rank('items.role_rank') }}) end
{%- endmacro %}

{# Whether that row is of the drug as it was narrowed. #}
{% macro is_narrowed_drug() -%}
    ((given_product is null and given_route is null) or (items.report_key, items.drug_key) in (
        select (narrowed.report_key, narrowed.drug_key)
        from {{ pvmart.stored_call('narrowed_drugs', ['roles', 'product', 'route']) }} as narrowed
    ))
{%- endmacro %}

{% macro given_text(name) -%}
    {%- set text = 'cast(given_' ~ name ~ ' as varchar)' -%}
    {{ pvmart.standard_route(text) if name == 'route' else pvmart.clean_name(text) }}
{%- endmacro %}

{# The drug as typed. A product by itself stands for the drug. #}
{% macro given_drug() -%}
    coalesce(cast(given_drug as varchar), nullif({{ pvmart.narrowed_name('null', pvmart.given_text('product'), 'null') }}, ''))
{%- endmacro %}

{# NULL unless it is written year first, the one order that cannot be misread. #}
{% macro given_date(name) -%}
    try_cast(regexp_extract(cast(given_{{ name }} as varchar), '^(\d{4}-\d\d?-\d\d?)($|[ T])', 1) as date)
{%- endmacro %}

{% macro in_given_dataset(rows) -%}
    (given_dataset is null or lower({{ rows }}.dataset) = lower(cast(given_dataset as varchar)))
{%- endmacro %}

{# The rows of `core_case_drug_uses` that have the given indication, or a member of that group. #}
{% macro indicated_uses() -%}
    with names as (select 'event' as side, cast(given_indication as varchar) as typed)

    select uses.report_key from {{ ref('core_case_drug_uses') }} as uses
    where uses.indication = {{ pvmart.given_text('indication') }}
        or uses.indication_key in (
            select members.member_key from {{ ref('core_concept_members') }} as members
            inner join ({{ pvmart.meanings_of('names') }}) as meanings
                on members.concept_key = meanings.concept_key
        )
{%- endmacro %}

