{{ config(materialized='revertible_view') }}

-- As one plain grouping, DuckDB narrows this to the rows asked for, or leaves it out if unused.
with products as (
    select
        report_key,
        drug_key,
        {{ join_distinct('product', '; ') }} as product,
        {{ join_distinct('route', '; ') }} as route
    from {{ ref('core_case_products') }}
    group by report_key, drug_key
)

select
    reports.dataset,
    reports.report_id,
    drugs.name as drug,
    {{ role_of_rank('case_drugs.role_rank') }} as role,
    case_drugs.is_counted,
    products.product,
    products.route
from {{ ref('core_case_drugs') }} as case_drugs
inner join {{ counted_reports() }} as reports on case_drugs.report_key = reports.report_key
inner join {{ ref('core_items') }} as drugs on case_drugs.drug_key = drugs.concept_key
left join products on {{ same_columns('case_drugs', 'products', ['report_key', 'drug_key']) }}
