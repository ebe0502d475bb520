with

drug_groups as ({{ grouped_reports('drug') }}),

event_groups as ({{ grouped_reports('event') }}),

margins as ({{ stratum_margins(counted_reports(), 'drug_groups', 'event_groups') }})

select * from margins
where side != 'all'
union all
select * from {{ ref('int_report_margins') }}
