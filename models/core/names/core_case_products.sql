with

written as (
    select
        report_key,
        spelling_key,
        {{ standard_route('route') }} as route,
        {{ role_rank('role') }} as role_rank
    from ({{ source_details('drug') }}) as details
),

-- The source's own route outranks the one in the name.
mentions as (
    select
        written.report_key,
        {{ concept_key('drugs.dataset', "'drug'", 'drugs.ingredient') }} as drug_key,
        nullif(drugs.combination, drugs.ingredient) as combination,
        drugs.product,
        coalesce(written.route, drugs.route) as route,
        written.role_rank
    from written
    inner join {{ ref('core_drug_names') }} as drugs on written.spelling_key = drugs.spelling_key
)

select
    report_key,
    drug_key,
    combination,
    product,
    route,
    min(role_rank) as role_rank,
    {{ is_counted_role(role_of_rank('min(role_rank)')) }} as is_counted
from mentions
where product is not null or route is not null
group by report_key, drug_key, combination, product, route
