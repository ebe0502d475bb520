{{ config(post_hook="{{ pvmart.create_pair_profile() }}") }}

with profiles as ({{ profiles_of(ref('signal_cases')) }})

select * from profiles
