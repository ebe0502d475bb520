{{ config(post_hook="{{ pvmart.create_pair_macro('pair_subgroups', pvmart.subgroups_of) }}") }}

with subgroups as ({{ subgroups_of(ref('int_watched_pairs')) }})

select * from subgroups
