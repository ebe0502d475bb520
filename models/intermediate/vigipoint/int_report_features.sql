{%- set standard_keys = [] -%}
{%- for value in standard_values().values() -%}
    {%- set key = hash_key(['dataset', value.covariate, value.name]) -%}
    {%- do standard_keys.append('if(%s, %s, null)' | format(value.applies, key)) -%}
{%- endfor -%}

-- Permutations take the reports in order of id, and draw again for each run of them. Two runs let
-- most features be sorted while they are still one row a report.
with

in_order as (
    select * from ({{ report_details() }}) as details
    order by dataset, report_id
),

standard as (
    select
        report_key,
        {{ each_of(standard_keys) }} as feature_key
    from in_order
),

reports as (
    select
        report_key,
        cast(row_number() over (order by dataset, report_id) as int) as place
    from {{ counted_reports() }} as reports
),

-- Fed straight from this union, the sort below runs out of memory and does not spill.
listed as {{ materialized() }} (
    select
        report_key,
        {{ hash_key(['dataset', 'covariate', 'name']) }} as feature_key
    from {{ ref('int_report_values') }}
    union all
    select
        report_key,
        drug_key as feature_key
    from {{ ref('core_case_drugs') }}
    where is_counted
    union all
    select
        report_key,
        event_key as feature_key
    from {{ ref('core_case_events') }}
    union all
    select
        report_key,
        concept_key as feature_key
    from {{ ref('int_case_groups') }}
),

listed_in_order as (
    select listed.* from listed
    inner join reports on listed.report_key = reports.report_key
    order by reports.place
)

select * from standard
where feature_key is not null
union all
select * from listed_in_order
