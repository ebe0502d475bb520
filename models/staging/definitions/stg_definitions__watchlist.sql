with

written as (
    select
        {{ clean_name('drug') }} as drug,
        {{ clean_name('product') }} as product,
        {{ standard_route('route') }} as route,
        trim(event) as event_name,
        {{ clean_name('comparator') }} as comparator_name
    from {{ source('definitions', 'watchlist') }}
),

faults as (
    select
        concat(
            'definitions/watchlist has a line with ',
            coalesce('the comparator ' || comparator_name, 'the route ' || route, 'no event'),
            ' and no drug.'
        ) as message
    from written
    where coalesce(drug, product) is null
        and (event_name is null or coalesce(comparator_name, route) is not null)
)

select distinct
    nullif({{ narrowed_name('drug', 'product', 'route') }}, '') as drug_name,
    event_name,
    comparator_name
from written
where {{ none_of('faults') }}
