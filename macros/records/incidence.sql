{# Stores `pair_incidence`: each arm's Kaplan-Meier risk, in every comparison of the drug. #}
{% macro create_pair_incidence() -%}
    {%- set curve = 'dataset, drug_group, drug, event, arm' -%}
    {%- set question -%}
        with
        asked as (
            select
                drugs.label as drug, drugs.concept_key as drug_key,
                events.label as event, events.concept_key as event_key
            from meanings as drugs
            inner join meanings as events on drugs.dataset = events.dataset
            where drugs.side = 'drug' and events.side = 'event'
                and drugs.dataset = {{ pvmart.records_dataset() }}
        ),

        followed as (
            select
                windows.dataset,
                members.drug_group,
                asked.drug,
                asked.event,
                case when members.is_target then 'drug' else 'comparator' end as arm,
                members.weight,
                windows.first_day,
                least(members.days_followed, windows.last_day) as last_day,
                {{ pvmart.days_between('members.start_date', 'events.event_date') }} as event_day
            from asked
            inner join {{ pvmart.cohort_members() }} as members on asked.drug_key = members.drug_key
            inner join ({{ pvmart.risk_windows() }}) as windows on members.days_followed >= windows.first_day
            left join {{ pvmart.first_outcomes() }} as events
                on members.patient_key = events.patient_key and asked.event_key = events.event_key
        ),

        exits as (
            select
                {{ curve }},
                least(last_day, event_day) as day,
                count(*) as n_leaving,
                count(*) filter (where event_day <= last_day) as n_cases,
                sum(weight) as weight_leaving,
                sum(case when event_day <= last_day then weight else 0 end) as weight_of_cases
            from followed
            where coalesce(event_day >= first_day, true)
            group by all
        ),

        at_risk as (
            select
                *,
                cast(sum(n_leaving) over later as bigint) as n_at_risk,
                sum(weight_leaving) over later as weight_at_risk
            from exits
            window later as (partition by {{ curve }} order by day desc)
        )

        select
            {{ curve }},
            day,
            n_at_risk,
            n_cases,
            1000 - 1000 * product(1 - n_cases / n_at_risk) over so_far as risk_per_1000,
            1000 - 1000 * product(1 - weight_of_cases / nullif(weight_at_risk, 0)) over so_far
                as adjusted_risk_per_1000
        from at_risk
        window so_far as (partition by {{ curve }} order by day)
        order by {{ curve }}, day
    {%- endset -%}
    {#- Unlike the other `pair_` macros it takes no restrictions, since those choose among reports. #}
    {%- call pvmart.analyst_macro('pair_incidence(drug_name, event_name)') -%}
        with
        {{ pvmart.request_ctes() }},

        faults as ({{ pvmart.unknown_names() }})

        {{ pvmart.unless_faults(question) }}
    {%- endcall -%}
{%- endmacro %}
