with

countries as ({{ country_spellings() }}),

-- Keys are hashes and each is on a report once, so their XOR identifies the set.
drug_sets as (
    select
        report_key,
        bit_xor(drug_key) as drug_set,
        bool_or(is_counted) as has_counted_drug
    from {{ ref('core_case_drugs') }}
    group by report_key
),

event_sets as (
    select
        report_key,
        bit_xor(event_key) as event_set
    from {{ ref('core_case_events') }}
    group by report_key
),

{#- Written out twice, since the engine would copy every column of a CTE that is read twice. #}
{% set checked %}
    select
        {% for column in case_shape() if column not in ('age', 'country') %}
            cases.{{ column }},
        {% endfor %}
        cast(year(cases.received_date) as int) as year,
        -- An age that is in no group is impossible.
        if(age_groups.age_group is null, null, cases.age) as age,
        age_groups.age_group,
        if(countries.spelling is null, upper(cases.country), countries.country) as country,
        drug_sets.drug_set,
        event_sets.event_set,
        case
            when cases.is_deleted then 'deleted'
            when drug_sets.has_counted_drug is not true then 'no counted drug'
            when event_sets.event_set is null then 'no event'
        end as exclusion
    from ({{ source_cases() }}) as cases
    left join countries on upper(cases.country) = countries.spelling
    left join {{ ref('age_groups') }} as age_groups
        on cases.age >= age_groups.from_age and cases.age < age_groups.below_age
    left join drug_sets on cases.report_key = drug_sets.report_key
    left join event_sets on cases.report_key = event_sets.report_key
{% endset %}

-- Of cases that agree on everything, the first to arrive is the one that counts.
originals as (
    select
        report_key,
        first_value(report_key) over (
            partition by event_date, age, sex, country, drug_set, event_set
            order by received_date nulls last, report_key
        ) as original_key
    from ({{ checked }}) as checked
    where {{ var('drop_duplicates') | as_bool | lower }}
        and dataset = 'faers'
        and exclusion is null
        and event_date_precision = 'day'
        and age is not null
        and sex is not null
        and country is not null
),

duplicates as (
    select * from originals
    where report_key != original_key
)

select
    {% for column in case_shape() %}
        checked.{{ column }},
    {% endfor %}
    checked.year,
    checked.age_group,
    {{ stratum_key() }} as stratum_key,
    if(duplicates.report_key is null, checked.exclusion, 'duplicate') as exclusion,
    duplicates.original_key
from ({{ checked }}) as checked
left join duplicates on checked.report_key = duplicates.report_key
