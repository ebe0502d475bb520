with

spellings as (
    select
        dataset,
        name,
        substances,
        count(*) as n_rows
    from {{ ref('int_drug_mentions') }}
    group by dataset, name, substances
),

cleaned as (
    select
        dataset,
        {{ hash_key(['dataset', 'name', 'substances']) }} as spelling_key,
        {{ clean_name('name') }} as name,
        {{ clean_name('substances') }} as substances,
        n_rows
    from spellings
)

select * from cleaned
where name is not null
