{{ config(materialized='revertible_view') }}

select
    reports.dataset,
    reports.report_id,
    drugs.name as drug,
    {{ role_of_rank('case_drugs.role_rank') }} as role,
    case_drugs.is_counted
from {{ ref('core_case_drugs') }} as case_drugs
inner join {{ counted_reports() }} as reports on case_drugs.report_key = reports.report_key
inner join {{ ref('core_items') }} as drugs on case_drugs.drug_key = drugs.concept_key
