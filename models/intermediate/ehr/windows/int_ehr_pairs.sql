with

windows as (
    select * from {{ ref('int_exposure_windows') }}
    where not is_group
),

counts as ({{ count_in_windows('windows', 'drug_key') }}),

together as (
    select
        drug_key,
        event_key,
        n_reports as n_both
    from counts
),

pairs as ({{ pair_counts('together', ref('int_ehr_margins')) }})

select * from pairs
