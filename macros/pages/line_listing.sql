{# The reports with a drug, an event, both or neither, in any population. #}
{% macro create_line_listing() -%}
    {%- set population = pvmart.given_population() -%}
    {%- call pvmart.restricted_macro('line_listing', ['report_query := null', 'with_lists := true'], hidden=['drug', 'event']) -%}
        with
        names as (
            select 'drug' as argument, 'drug' as side, cast(given_drug as varchar) as typed
            where given_drug is not null
            union all
            select 'event', 'event', cast(given_event as varchar) where given_event is not null
        ),

        meanings as materialized ({{ pvmart.meanings_of('names') }}),

        {{ pvmart.population_ctes() }},

        faults as ({{ pvmart.unknown_names() }} union all {{ pvmart.restriction_faults() }}),

        listed as materialized (
            select
                cases.report_key, cases.dataset, cases.report_id, cases.case_id, cases.received_date,
                cases.age, cases.sex, cases.country, cases.reporter, cases.is_serious, cases.is_fatal
            from {{ population.reports }} as cases
            where {{ pvmart.in_given_dataset('cases') }} and (report_query is null or cases.report_id in (
                select answer.report_id
                from query(coalesce(report_query, 'select null as report_id')) as answer
            ))
            {%- for side, condition in [('drug', population.is_exposed), ('event', 'true')] %}
                and (given_{{ side }} is null or cases.report_key in (
                    select found.report_key from ({{ pvmart.cases_with(
                        "(select concept_key as %s_key from meanings where side = '%s')" | format(side, side),
                        side, condition
                    ) }}) as found
                ))
            {%- endfor %}
        )

        {{ pvmart.unless_faults(pvmart.with_report_lists('listed')) }}
        order by dataset, received_date desc, report_id
    {%- endcall -%}
{%- endmacro %}

{#
    The rows of `listed` with no key. Each has its report's drugs, events and indications if the
    argument `with_lists` holds: for a long listing, they are most of the work.
#}
{% macro with_report_lists(listed) -%}
    {%- set lists = {
        'suspect_drugs': ('core_case_drugs', 'drug', 'items.is_counted'),
        'other_drugs': ('core_case_drugs', 'drug',
            'not items.is_counted and ' ~ pvmart.was_taken('items')),
        'events': ('core_case_events', 'event', 'true'),
    } -%}
    {%- set with_lists -%}
    select listed.* exclude (report_key), {{ lists | join(', ') }}, indications
    from {{ listed }} as listed
    {%- for name, (items, side, condition) in lists.items() %}
    left join (
        select items.report_key, {{ pvmart.join_distinct('names.name', '; ') }} as {{ name }}
        from {{ ref(items) }} as items
        inner join {{ ref('core_items') }} as names on items.{{ side }}_key = names.concept_key
        where {{ condition }} and items.report_key in (select listed.report_key from {{ listed }} as listed)
        group by items.report_key
    ) using (report_key)
    {%- endfor %}
    left join (
        select uses.report_key, {{ pvmart.join_distinct('uses.indication', '; ') }} as indications
        from {{ ref('core_case_drug_uses') }} as uses
        where uses.indication is not null
            and uses.report_key in (select listed.report_key from {{ listed }} as listed)
        group by uses.report_key
    ) using (report_key)
    {%- endset -%}
    select * from ({{ pvmart.either('lists', 'with_lists', with_lists, 'select * exclude (report_key) from ' ~ listed) }})
        as listed
{%- endmacro %}
