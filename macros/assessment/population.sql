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

{# A call of one of the two macros that `create_population` stores. #}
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

{# A query of the reports that meet every restriction. #}
{% macro population(columns='*') -%}
    select {{ columns }} from {{ pvmart.screened_reports() }} as screened
    where meets_{{ pvmart.report_tests() | join(' and meets_') }}
{%- endmacro %}

{# A query of messages. That of an empty population sorts last, since any other fault causes it. #}
{% macro restriction_faults(population='population') -%}
    select message from {{ pvmart.stored_call('restriction_faults', pvmart.restriction_parameters()) }}
    union all
    select 'These restrictions leave no report: ' || concat_ws(', '
        {%- for name in pvmart.population_parameters() -%},
        '{{ name }} := ' || cast(given_{{ name }} as varchar)
        {%- endfor %}
    ) || '. Loosen one of them.'
    where {{ pvmart.is_restricted() }} and not exists (select 1 from {{ population }})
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
        select (items.report_key, items.drug_key) from {{ ref('core_case_products') }} as items
        where (given_product is not null or given_route is not null) and {{ pvmart.has_given_role() }}
            {%- for name in ['product', 'route'] %}
            and (given_{{ name }} is null or items.{{ name }} = {{ pvmart.given_text(name) }})
            {%- endfor %}
    ))
{%- endmacro %}

{% macro is_given_exposure() -%}
    {{ pvmart.has_given_role() }} and {{ pvmart.is_narrowed_drug() }}
{%- endmacro %}

{% macro given_text(name) -%}
    {%- set text = 'cast(given_' ~ name ~ ' as varchar)' -%}
    {{ pvmart.standard_route(text) if name == 'route' else pvmart.clean_name(text) }}
{%- endmacro %}

{# NULL unless it is written year first, the one order that cannot be misread. #}
{% macro given_date(name) -%}
    try_cast(regexp_extract(cast(given_{{ name }} as varchar), '^(\d{4}-\d\d?-\d\d?)($|[ T])', 1) as date)
{%- endmacro %}

{% macro in_given_dataset(rows) -%}
    (given_dataset is null or lower({{ rows }}.dataset) = lower(cast(given_dataset as varchar)))
{%- endmacro %}

{# The CTEs `asked` and `meant`: the entries of both lists of features, and what each means. #}
{% macro given_features() -%}
    asked as (
        {%- for name in ['features', 'without_features'] %}
        select '{{ name }}' as argument, entries.*
        from ({{ pvmart.feature_entries(pvmart.as_list('given_' ~ name)) }}) as entries
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    meant as (
        select asked.*, known.feature_key, known.n_needed
        from asked
        inner join ({{ pvmart.features_meant('asked') }}) as known
            on asked.covariate = known.covariate and asked.typed = known.typed
        where known.dataset is null or {{ pvmart.in_given_dataset('known') }}
    )
{%- endmacro %}

{# The rows of `core_case_drug_uses` that have the given indication, or a member of that group. #}
{% macro indicated_uses() -%}
    with names as (select 'event' as side, cast(given_indication as varchar) as typed)

    select uses.report_key from {{ ref('core_case_drug_uses') }} as uses
    where given_indication is not null and (
        uses.indication = {{ pvmart.given_text('indication') }}
        or uses.indication_key in (
            select members.member_key from {{ ref('core_concept_members') }} as members
            inner join ({{ pvmart.meanings_of('names') }}) as meanings
                on members.concept_key = meanings.concept_key
        )
    )
{%- endmacro %}

{#
    Features come from vigiPoint's tables, which a build of only some models may lack. So this is
    stored with them as well as with the watched pairs.
#}
{% macro create_population() -%}
    {%- set has_features = pvmart.existing_relation(pvmart.own_node('int_report_features'))
        and pvmart.existing_relation(pvmart.own_node('int_features')) -%}
    {{ pvmart.create_screened_reports(has_features) }};
    {{ pvmart.create_restriction_faults(has_features) }}
{%- endmacro %}

{% macro create_screened_reports(has_features) -%}
    {%- call pvmart.working_macro('screened_reports', pvmart.given(pvmart.population_parameters())) -%}
        with
        {%- if has_features %}
        {{ pvmart.given_features() }},

        hits as (
            {#- A report needs every covariate of `features`, and is ruled out by any one other. #}
            select
                meant.argument, meant.entry as alternative, meant.n_needed, pairs.report_key,
                case meant.argument when 'features' then meant.criterion else '' end as criterion,
                case meant.argument
                    when 'features' then (
                        select count(distinct asked.criterion) from asked where asked.argument = 'features'
                    )
                    else 1
                end as n_criteria
            from {{ ref('int_report_features') }} as pairs
            inner join meant on pairs.feature_key = meant.feature_key
            where given_features is not null or given_without_features is not null
        ),

        featured as ({{ pvmart.meeting_criteria('hits', ['argument']) }})
        {%- else %}
        featured as (select '' as argument, 0 as report_key where false)
        {%- endif %}

        select
            cases.*,
            {#- A report dated by its month or year alone is in only if all of that period is. #}
            coalesce(
                (given_received_from is null or cases.received_date >= {{ pvmart.given_date('received_from') }})
                and (given_received_to is null or {{ pvmart.given_date('received_to') }} >=
                    case cases.received_date_precision
                        when 'year' then make_date(cases.year, 12, 31)
                        when 'month' then last_day(cases.received_date)
                        else cases.received_date
                    end
                ),
                false
            ) as meets_dates,
            coalesce(len({{ pvmart.as_list('given_features') }}), 0) = 0 or cases.report_key in (
                select featured.report_key from featured where featured.argument = 'features'
            ) as meets_features,
            given_without_features is null or cases.report_key not in (
                select featured.report_key from featured where featured.argument != 'features'
            ) as meets_without_features,
            given_indication is null or cases.report_key in ({{ pvmart.indicated_uses() }})
                as meets_indication,
            given_roles is null or cases.report_key in (
                select items.report_key from {{ ref('core_case_drugs') }} as items
                where given_roles is not null and {{ pvmart.has_given_role() }}
            ) as meets_roles
        from {{ pvmart.counted_reports() }} as cases
        where {{ pvmart.in_given_dataset('cases') }}
    {%- endcall -%}
{%- endmacro %}
