select * from {{ ref('int_report_priors') }}
