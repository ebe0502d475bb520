-- Report numbers change with the data, and sets change before a bad study stops the build. Keys
-- stored after the check keep `study_reports` true to the results that stand.
with

comparisons as (select * from {{ ref('int_comparisons') }})

select
    report_sets.set_key,
    reports.report_key
from {{ ref('int_report_sets') }} as report_sets
inner join {{ ref('int_numbered_reports') }} as reports
    on report_sets.report_number = reports.report_number
where exists (select 1 from comparisons)
