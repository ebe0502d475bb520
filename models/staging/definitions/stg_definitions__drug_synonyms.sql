with

products as (
    select
        concat_ws(' ', written_name, name_suffix) as name,
        product_id,
        substances
    from {{ source('vocabularies', 'products') }}
    -- A homeopathic product holds next to none of what it lists.
    where lower(coalesce(category, '')) not like '%homeopathic%'
        and lower(coalesce(substances, 'na')) != 'na'
),

synonyms as (
    select
        'user' as source,
        name,
        ingredient as substances
    from {{ source('definitions', 'drug_names') }}

    union all

    select
        'drugs@fda' as source,
        drugname as name,
        activeingredient as substances
    from {{ source('vocabularies', 'fda_products') }}

    union all

    select
        'vocabulary' as source,
        name,
        substances
    from products
    where product_id is null

    union all

    -- With an id, a product may have a row for each of its substances.
    select
        'vocabulary' as source,
        name,
        {{ join_in_order('substances', 'substances', ';') }} as substances
    from products
    where product_id is not null
    group by product_id, name

    union all

    -- A branded component reads like `aspirin 25 MG / dipyridamole 200 MG [Aggrenox]`.
    select
        'vocabulary' as source,
        replace(split_part(str, ' [', 2), ']', '') as name,
        replace(split_part(str, ' [', 1), ' / ', ';') as substances
    from {{ source('vocabularies', 'rxnorm_names') }}
    where sab = 'RXNORM' and tty = 'SBDC'

    union all

    select
        concat('unii ', lower(name_type)) as source,
        name,
        display_name as substances
    from {{ source('vocabularies', 'unii_names') }}
    where lower(name_type) in ('of', 'cn', 'bn')
),

cleaned as (
    select
        source,
        {{ clean_name('name') }} as name,
        {{ clean_name('substances') }} as substances
    from synonyms
)

select * from cleaned
where name is not null and substances is not null
