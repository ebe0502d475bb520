with

screened as (select * from {{ ref('int_screened_cases') }}),

cases as (select * from {{ ref('int_cases') }})

select
    cases.dataset,
    cases.report_id,
    cases.case_id,
    screened.exclusion as reason,
    originals.report_id as duplicate_of
from screened
inner join cases on screened.report_key = cases.report_key
left join cases as originals on screened.original_key = originals.report_key
where screened.exclusion is not null
