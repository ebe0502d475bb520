{# A study's flow: the build's own steps, then each restriction that is given, the drug and the event. #}
{% macro create_pair_flow() -%}
    {%- set tests = pvmart.report_tests() -%}
    {%- set steps = {
        'dates': ('received outside the dates', 'given_received_from is not null or given_received_to is not null'),
        'features': ('lacks the features', 'given_features is not null'),
        'without_features': ('has an excluded feature', 'given_without_features is not null'),
        'indication': ('another indication', 'given_indication is not null'),
        'roles': ('no drug in the roles', 'given_roles is not null'),
        'versus': ('without the drug or its comparator', 'versus_drug is not null'),
        'drug': ('without the drug', 'true'),
        'event': ('without the event', 'true'),
    } -%}
    {%- call pvmart.pair_macro('pair_flow', ['versus_drug := null'], 'versus_drug', with_screened=true) -%}
        with
        {{ pvmart.case_ctes('pairs', pvmart.given_population().is_exposed) }},

        comparators as (
            select meanings.concept_key as drug_key from meanings
            inner join request on meanings.side = 'drug' and meanings.typed = request.typed_comparator
        ),

        versus_cases as ({{ pvmart.cases_with('comparators', 'drug', pvmart.has_given_role()) }}),

        failures as (
            select
                screened.dataset,
                case
                    {%- for test in tests %}
                    when not meets_{{ test }} then {{ loop.index }}
                    {%- endfor %}
                    when screened.report_key not in (select report_key from drug_cases) then case
                        when versus_drug is null or screened.report_key in (select report_key from versus_cases)
                            then {{ tests | length + 2 }}
                        else {{ tests | length + 1 }}
                    end
                    when screened.report_key not in (select report_key from event_cases) then {{ tests | length + 3 }}
                end as position,
                count(*) as n_reports
            from screened
            group by all
        ),

        steps (position, step, is_used) as (
            {%- for name in steps %}
            select {{ loop.index }}, '{{ steps[name][0] }}', {{ steps[name][1] }} {{ 'union all' if not loop.last }}
            {%- endfor %}
        ),

        flow as (
            select funnel.dataset, 0 as part, step_number as position, step, reports_removed, reports_left
            from {{ ref('report_funnel') }} as funnel
            where {{ pvmart.in_given_dataset('funnel') }}
            union all
            select
                failures.dataset, 1, steps.position, steps.step,
                sum(case when failures.position = steps.position then n_reports else 0 end),
                sum(case when failures.position <= steps.position then 0 else n_reports end)
            from failures
            inner join steps on steps.is_used
            group by failures.dataset, steps.position, steps.step
        )

        select
            pairs.dataset, pairs.drug, pairs.event,
            row_number() over (partition by pairs.dataset order by flow.part, flow.position) as step_number,
            flow.step,
            cast(flow.reports_removed as bigint) as reports_removed,
            cast(flow.reports_left as bigint) as reports_left
        from pairs
        inner join flow on pairs.dataset = flow.dataset
        order by pairs.dataset, step_number
    {%- endcall -%}
{%- endmacro %}
