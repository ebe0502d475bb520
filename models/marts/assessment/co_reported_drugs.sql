{{ config(
    post_hook="{{ pvmart.create_pair_macro('pair_co_reported_drugs', pvmart.co_reported_drugs_of) }}"
) }}

with others as ({{ co_reported_drugs_of(ref('int_watched_pairs')) }})

select * from others
