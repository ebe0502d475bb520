{# A paper's first table: the drug's reports with the event, against its reports without. #}
{% macro characteristics_of(pairs, reports, is_exposed='items.is_counted') -%}
    {%- set yes_or_no = "case when %s then 'yes' when not %s then 'no' end" -%}
    {%- set characteristics = {
        'all': "'all'", 'sex': 'sex', 'age_group': 'age_group', 'reporter': 'reporter',
        'country': 'country', 'year': 'cast(year as string)',
        'serious': yes_or_no | replace('%s', 'is_serious'), 'fatal': yes_or_no | replace('%s', 'is_fatal'),
        'hospitalized': yes_or_no | replace('%s', 'is_hospitalized')
    } -%}
    {%- set of_characteristic = 'over (partition by drug_key, event_key, step)' -%}
    with

    {{ pvmart.case_ctes(pairs, is_exposed) }},

    tallies as (
        select
            asked.drug_key,
            asked.event_key,
            steps.n as step,
            case steps.n
                {%- for value in characteristics.values() %}
                when {{ loop.index }} then {{ value }}
                {%- endfor %}
            end as known_value,
            count(event_cases.report_key) as n_cases,
            count(*) - count(event_cases.report_key) as n_non_cases
        from {{ pairs }} as asked
        inner join drug_cases on asked.drug_key = drug_cases.drug_key
        inner join {{ reports }} as population on drug_cases.report_key = population.report_key
        left join event_cases
            on asked.event_key = event_cases.event_key and drug_cases.report_key = event_cases.report_key
        cross join ({{ pvmart.whole_numbers(1, characteristics | length) }}) as steps
        group by all
    ),

    shares as (
        select
            *
            {%- for side in ['cases', 'non_cases'] -%},
            n_{{ side }} / nullif(case
                when known_value is not null
                    then sum(case when known_value is not null then n_{{ side }} end) {{ of_characteristic }}
            end, 0) as share_of_{{ side }}
            {%- endfor %}
        from tallies
    )

    select
        asked.dataset,
        asked.drug,
        asked.event,
        shares.step as characteristic_number,
        case shares.step
            {%- for name in characteristics %} when {{ loop.index }} then '{{ name }}'{% endfor %}
        end as characteristic,
        coalesce(shares.known_value, 'unknown') as value,
        n_cases,
        share_of_cases,
        n_non_cases,
        share_of_non_cases,
        (share_of_cases - share_of_non_cases) / nullif(sqrt(
            (share_of_cases * (1 - share_of_cases) + share_of_non_cases * (1 - share_of_non_cases)) / 2
        ), 0) as standardised_difference
    from {{ pairs }} as asked
    inner join shares on {{ pvmart.same_columns('asked', 'shares', ['drug_key', 'event_key']) }}
    left join {{ ref('age_groups') }} as ages on shares.known_value = ages.age_group
    order by
        asked.dataset, asked.drug, asked.event, shares.step, ages.from_age nulls last,
        shares.known_value nulls last
{%- endmacro %}


{# A study's flow: the build's own steps, then each restriction that is given, the drug and the event. #}
{% macro create_pair_flow() -%}
    {%- set tests = pvmart.report_tests() -%}
    {%- set steps = {
        'dates': ('received outside the dates', 'given_received_from is not null or given_received_to is not null'),
        'features': ('lacks the features', 'given_features is not null'),
        'without_features': ('has an excluded feature', 'given_without_features is not null'),
        'indication': ('another indication', 'given_indication is not null'),
        'roles': ('no drug in the roles', 'given_roles is not null'),
        'drug': ('without the drug', 'true'),
        'event': ('without the event', 'true'),
    } -%}
    {%- call pvmart.pair_macro('pair_flow') -%}
        with
        {{ pvmart.case_ctes('pairs', pvmart.is_given_exposure()) }},

        failures as (
            select
                screened.dataset,
                case
                    {%- for test in tests %}
                    when not meets_{{ test }} then {{ loop.index }}
                    {%- endfor %}
                    {%- for side in ['drug', 'event'] %}
                    when screened.report_key not in (select report_key from {{ side }}_cases)
                        then {{ tests | length + loop.index }}
                    {%- endfor %}
                end as position,
                count(*) as n_reports
            from {{ pvmart.screened_reports() }} as screened
            group by all
        ),

        steps (position, step, is_used) as (
            {%- for name in tests + ['drug', 'event'] %}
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
