with

cases as (select * from {{ ref('int_cases') }}),

counted as (select * from {{ ref('int_counted_reports') }})

-- Permutations draw these numbers, so they follow the real ids and not the order of the input.
select
    cast(row_number() over (order by cases.dataset, cases.report_id) as int) as report_number,
    cases.report_key,
    cases.dataset,
    cases.report_id,
    cases.case_id
from cases
inner join counted on cases.report_key = counted.report_key
