with

windows as (
    select * from {{ ref('int_exposure_windows') }}
    where not is_group
),

together as ({{ count_in_windows('windows', 'drug_key', name='n_both') }}),

pairs as ({{ pair_counts('together', ref('int_record_margins'), has_dataset=true) }})

select * from pairs
