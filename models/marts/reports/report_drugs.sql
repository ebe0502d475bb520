{{ config(materialized='view') }}

select
    cases.dataset,
    cases.report_id,
    drugs.drug,
    {{ role_of_rank('case_drugs.role_rank') }} as role,
    case_drugs.is_counted
from {{ ref('int_case_drugs') }} as case_drugs
inner join {{ ref('int_counted_reports') }} as counted on case_drugs.report_key = counted.report_key
inner join {{ ref('int_cases') }} as cases on case_drugs.report_key = cases.report_key
inner join {{ ref('int_drugs') }} as drugs on case_drugs.drug_key = drugs.drug_key
