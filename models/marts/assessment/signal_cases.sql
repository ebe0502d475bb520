{{ config(post_hook="{{ pvmart.create_pair_cases() }}") }}

with cases as ({{ cases_of(ref('int_watched_pairs')) }})

select * from cases
order by dataset, drug, event, report_id
