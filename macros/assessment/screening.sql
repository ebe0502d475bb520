{# The working macros that apply an analyst's restrictions. Only those that are given are planned. #}

{#
    Features come from vigiPoint's tables, which a build of only some models may lack. So this is
    stored with them as well as with the watched pairs.
#}
{% macro create_population() -%}
    {%- set has_features = pvmart.existing_relation(pvmart.own_node('int_report_features'))
        and pvmart.existing_relation(pvmart.own_node('int_features')) -%}
    {{ pvmart.create_narrowed_drugs() }};
    {{ pvmart.create_screened_reports(has_features) }};
    {{ pvmart.create_restriction_faults(has_features) }}
{%- endmacro %}

{% macro create_narrowed_drugs() -%}
    {%- set narrowed -%}
        select items.report_key, items.drug_key from {{ ref('core_case_products') }} as items
        where {{ pvmart.has_given_role() }}
            {%- for name in ['product', 'route'] %}
            and (given_{{ name }} is null or items.{{ name }} = {{ pvmart.given_text(name) }})
            {%- endfor %}
    {%- endset -%}
    {%- call pvmart.working_macro('narrowed_drugs', pvmart.given(['roles', 'product', 'route'])) -%}
        {{ pvmart.either(
            'narrowing', 'given_product is not null or given_route is not null', narrowed,
            'select cast(0 as bigint) as report_key, cast(0 as bigint) as drug_key where false'
        ) }}
    {%- endcall -%}
{%- endmacro %}

{#
    CTEs for `features` and `without_features`. Sex, country and the like are tested on the case
    itself, which is much the faster: the one row of `choices` has their values. `featured` has the
    reports that meet the rest. An unknown value stops the query here, so that each is looked up once.
#}
{% macro feature_ctes() -%}
    {%- set arguments = ['features', 'without_features'] -%}
    asked as materialized (
        {%- for name in arguments %}
        select '{{ name }}' as argument, entries.*
        from ({{ pvmart.feature_entries(pvmart.as_list('given_' ~ name)) }}) as entries
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    meant as materialized (
        select
            asked.*, known.feature_key, known.n_needed, features.value,
            case when features.covariate in ('drug', 'event') then features.covariate else 'feature' end as kind,
            coalesce(bool_and(features.is_column) over (partition by asked.argument, asked.covariate), false)
                as is_column
        from asked
        inner join ({{ pvmart.features_meant('asked') }}) as known
            on asked.covariate = known.covariate and asked.typed = known.typed
        left join {{ ref('int_features') }} as features on known.feature_key = features.feature_key
        where known.dataset is null or {{ pvmart.in_given_dataset('known') }}
    ),

    unmet as (select * from asked anti join meant using (entry)),

    feature_faults as (
        select {{ pvmart.argument_fault('asked.argument', 'faults.message') }} as message
        from ({{ pvmart.unmet_features('unmet', pvmart.in_given_dataset('known'), 'given_dataset') }}) as faults
        inner join asked on faults.entry = asked.entry
    ),

    choices as materialized (
        select
            {%- for name in arguments %}{% for covariate in pvmart.column_covariates('cases') %}
            list(value) filter (where value is not null and chosen = '{{ name }} {{ covariate }}') as {{ name }}_{{ covariate }},
            {%- endfor %}{% endfor %}
            count(*) filter (where argument = 'features' and not is_column) > 0 as has_others
        from (select *, case when is_column then argument || ' ' || covariate end as chosen from meant)
        having {{ pvmart.none_of('feature_faults') }}
    ),

    {#- A report needs every covariate of `features`, and is ruled out by any one other. #}
    sought as materialized (
        select *, max(criterion) over (partition by is_wanted) as n_criteria
        from (
            select
                argument = 'features' as is_wanted, kind, feature_key, n_needed, hash(entry) as alternative,
                case when argument = 'features' then dense_rank() over (order by argument, covariate) else 1 end
                    as criterion
            from meant
            where not is_column
        )
    ),

    {#- Drugs and events are features too, but their own tables are a quarter of the size. #}
    hits as (
        {%- for kind, table in [
            ('drug', 'core_case_drugs'), ('event', 'core_case_events'), ('feature', 'int_report_features')
        ] %}
        select sought.* exclude (kind), items.report_key from {{ ref(table) }} as items
        inner join sought on items.{{ kind }}_key = sought.feature_key
        where sought.kind = '{{ kind }}'{{ ' and items.is_counted' if kind == 'drug' }}
        {{ 'union all' if not loop.last }}
        {%- endfor %}
    ),

    featured as ({{ pvmart.meeting_criteria('hits', ['is_wanted'], are_few=true) }})
{%- endmacro %}

{# Whether `cases`, beside `choices`, meets the argument `name`. A covariate that is not named is not read. #}
{% macro meets_features(name) -%}
    {%- set is_wanted = name == 'features' -%}
    {%- if is_wanted -%}
    (not choices.has_others or cases.report_key in (select report_key from featured where is_wanted))
    {%- else -%}
    cases.report_key not in (select report_key from featured where not is_wanted)
    {%- endif %}
    {%- for covariate, value in pvmart.column_covariates('cases').items() %}
    {%- set values = 'choices.%s_%s' | format(name, covariate) %}
    and (
        not contains(lower(cast(given_{{ name }} as varchar)), '{{ covariate.split("_")[0] }}') or {{ values }} is null
        or coalesce(list_contains({{ values }}, {{ value }}), false) = {{ is_wanted }}
    )
    {%- endfor %}
{%- endmacro %}

{% macro create_screened_reports(has_features) -%}
    {%- set with_roles -%}
        select items.report_key from {{ ref('core_case_drugs') }} as items where {{ pvmart.has_given_role() }}
    {%- endset -%}
    {%- set tests = {
        'features': pvmart.meets_features('features') if has_features else 'false',
        'without_features': pvmart.meets_features('without_features') if has_features else 'false',
        'indication': 'cases.report_key in (%s)' | format(pvmart.indicated_uses()),
        'roles': 'cases.report_key in (%s)' | format(with_roles)
    } -%}
    {%- call pvmart.working_macro('screened_reports', pvmart.given(pvmart.population_parameters())) -%}
        with
        {{ pvmart.feature_ctes() ~ ',' if has_features }}

        step_0 as (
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
                ) as meets_dates
            from {{ pvmart.counted_reports() }} as cases
            where {{ pvmart.in_given_dataset('cases') }}
        )
        {%- for name, test in tests.items() -%},

        step_{{ loop.index }} as (
            {%- set step = 'select cases.*, %s as meets_%s from step_%s as cases' %}
            {{ pvmart.either(
                name, 'given_%s is not null' | format(name),
                step | format(test, name, loop.index0) ~ (' cross join choices' if has_features and 'features' in name else ''),
                step | format('true', name, loop.index0)
            ) }}
        )
        {%- endfor %}

        select * from step_{{ tests | length }}
    {%- endcall -%}
{%- endmacro %}
