with

written as (
    select
        report_key,
        spelling_key,
        route,
        {{ role_rank('role') }} as role_rank
    from ({{ source_details('drug') }}) as details
)

select
    report_key,
    drug_key,
    combination,
    product,
    route,
    min(role_rank) as role_rank,
    {{ is_counted_role(role_of_rank('min(role_rank)')) }} as is_counted
from ({{ with_products('written', ['report_key', 'role_rank']) }}) as mentions
group by report_key, drug_key, combination, product, route
