{# A paper's first table: the drug's reports with the event, against its reports without. #}
{% macro characteristics_of(pairs, population) -%}
    {%- set yes_or_no = "case when %s then 'yes' when not %s then 'no' end" -%}
    {%- set characteristics = {
        'all': "'all'", 'sex': 'sex', 'age_group': 'age_group', 'reporter': 'reporter',
        'country': 'country', 'year': 'cast(year as string)',
        'serious': yes_or_no | replace('%s', 'is_serious'), 'fatal': yes_or_no | replace('%s', 'is_fatal'),
        'hospitalized': yes_or_no | replace('%s', 'is_hospitalized')
    } -%}
    {%- set of_characteristic = 'over (partition by drug_key, event_key, step)' -%}
    with

    {{ pvmart.case_ctes(pairs, population.is_exposed) }},

    kinds as (
        select
            asked.drug_key,
            asked.event_key,
            sex, age_group, reporter, country, year, is_serious, is_fatal, is_hospitalized,
            count(event_cases.report_key) as n_with_event,
            count(*) as n_reports
        from {{ pairs }} as asked
        inner join drug_cases on asked.drug_key = drug_cases.drug_key
        inner join {{ population.reports }} as population on drug_cases.report_key = population.report_key
        left join event_cases
            on asked.event_key = event_cases.event_key and drug_cases.report_key = event_cases.report_key
        group by all
    ),

    tallies as (
        select
            drug_key,
            event_key,
            steps.n as step,
            case steps.n
                {%- for value in characteristics.values() %}
                when {{ loop.index }} then {{ value }}
                {%- endfor %}
            end as known_value,
            cast(sum(n_with_event) as bigint) as n_cases,
            cast(sum(n_reports - n_with_event) as bigint) as n_non_cases
        from kinds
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
