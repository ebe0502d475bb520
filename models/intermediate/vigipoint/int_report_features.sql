with

reports as (
    select
        report_key,
        row_number() over (order by dataset, report_id) as place
    from {{ counted_reports() }} as reports
),

-- Fed straight from this union, the sort below runs out of memory and does not spill.
features as {{ materialized() }} (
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
)

select features.* from features
inner join reports on features.report_key = reports.report_key
-- Permutations take the reports in this order, and so draw for each run of them only once.
order by reports.place
