{{ config(materialized='revertible_view') }}

with

{% for column in ['product', 'route'] %}
    {{ column }}s as (
        select
            report_key,
            drug_key,
            {{ join_in_order(column, column, '; ') }} as {{ column }}
        from (
            select distinct
                report_key,
                drug_key,
                {{ column }}
            from {{ ref('core_case_products') }}
            where {{ column }} is not null
        ) as known
        group by report_key, drug_key
    ){{ ',' if not loop.last }}
{% endfor %}

select
    reports.dataset,
    reports.report_id,
    drugs.name as drug,
    {{ role_of_rank('case_drugs.role_rank') }} as role,
    case_drugs.is_counted,
    products.product,
    routes.route
from {{ ref('core_case_drugs') }} as case_drugs
inner join {{ counted_reports() }} as reports on case_drugs.report_key = reports.report_key
inner join {{ ref('core_items') }} as drugs on case_drugs.drug_key = drugs.concept_key
left join products on {{ same_columns('case_drugs', 'products', ['report_key', 'drug_key']) }}
left join routes on {{ same_columns('case_drugs', 'routes', ['report_key', 'drug_key']) }}
