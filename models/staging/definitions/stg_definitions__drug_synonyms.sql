with

synonyms as (
    select
        'user' as source,
        {{ clean_name('name') }} as name,
        {{ clean_name('ingredient') }} as substances
    from {{ source('definitions', 'drug_names') }}

    union all

    select
        'drugs@fda' as source,
        {{ clean_name('drugname') }} as name,
        {{ clean_name('activeingredient') }} as substances
    from {{ source('vocabularies', 'fda_products') }}
)

select * from synonyms
where name is not null and substances is not null
