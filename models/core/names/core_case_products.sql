with

uses as (
    select distinct
        report_key,
        spelling_key,
        {{ standard_route('route') }} as route
    from ({{ source_details('drug use', with_strays=true) }}) as details
    where route is not null
),

-- The source's own route outranks the one in the name.
mentions as (
    select
        mentions.report_key,
        {{ concept_key('drugs.dataset', "'drug'", 'drugs.ingredient') }} as drug_key,
        drugs.combination,
        drugs.product,
        coalesce(uses.route, drugs.route) as route,
        {{ role_rank('mentions.role') }} as role_rank
    from ({{ source_details('drug') }}) as mentions
    inner join {{ ref('core_drug_names') }} as drugs on mentions.spelling_key = drugs.spelling_key
    left join uses
        on mentions.report_key = uses.report_key and mentions.spelling_key = uses.spelling_key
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
