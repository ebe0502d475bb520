{{ config(post_hook="{{ pvmart.create_pair_trend() }}") }}

{%- set period = quote_text(checked_list('trend_period', trend_periods())[0]) %}

with trends as ({{ trends_of(ref('int_watched_pairs'), period) }})

select * from trends
