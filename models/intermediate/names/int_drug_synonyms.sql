with

synonyms as (
    select
        'user' as source,
        {{ clean_name('name') }} as name,
        {{ clean_name('ingredient') }} as substances,
        1 as n_rows
    from {{ input_table('drug_names') }}

    union all

    select
        'faers' as source,
        name,
        substances,
        n_rows
    from {{ ref('int_drug_spellings') }}

    union all

    select
        'drugs@fda' as source,
        {{ clean_name('drugname') }} as name,
        {{ clean_name('activeingredient') }} as substances,
        1 as n_rows
    from {{ input_table('fda_products') }}
)

select * from synonyms
where name is not null and substances is not null
