select * from {{ ref('int_report_priors') }}
union all
select * from {{ ref('int_ehr_priors') }}
