with

reports as (select * from {{ ref('int_ehr_reports') }}),

drug_groups as (
    select
        report_key,
        drug_key
    from reports
    where is_group
),

windows as (
    select * from {{ ref('int_exposure_windows') }}
    where not is_group
),

group_records as (
    select * from {{ ref('int_outcome_records') }}
    where is_group
),

group_events as ({{ events_in_windows('windows', 'group_records') }}),

group_margins as ({{ stratum_margins('reports', 'drug_groups', 'group_events') }})

select * from {{ ref('int_ehr_margins') }}
union all
select * from group_margins
where side != 'all'
