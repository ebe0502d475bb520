{{ config(materialized='revertible_view') }}

{#- Grouping every row's products would take minutes on all of FAERS, even to read one report. #}
{% for is_repeated in [false, true] %}
    select
        reports.dataset,
        reports.report_id,
        drugs.name as drug,
        {{ role_of_rank('case_drugs.role_rank') }} as role,
        case_drugs.is_counted,
        {{ join_distinct('products.product', '; ') if is_repeated else 'product' }} as product,
        {{ join_distinct('products.route', '; ') if is_repeated else 'route' }} as route
    from {{ ref('core_case_drugs') }} as case_drugs
    inner join {{ counted_reports() }} as reports on case_drugs.report_key = reports.report_key
    inner join {{ ref('core_items') }} as drugs on case_drugs.drug_key = drugs.concept_key
    left join {{ ref('core_case_products') }} as products
        on {{ same_columns('case_drugs', 'products', ['report_key', 'drug_key']) }}
    where case_drugs.is_repeated = {{ is_repeated | lower }}
    {{ 'group by all' if is_repeated else 'union all' }}
{% endfor %}
