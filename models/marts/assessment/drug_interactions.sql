{{ config(
    post_hook="{{ pvmart.create_pair_macro('pair_interactions', pvmart.interactions_of) }}"
) }}

with interactions as ({{ interactions_of(ref('int_watched_pairs')) }})

select * from interactions
