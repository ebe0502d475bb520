{%- set period = quote_text(checked_list('trend_period', trend_periods())[0]) -%}

-- For each watched pair: the four counts by month of arrival, accumulated to the end of each
-- period and scored, with the first period in which each measure signals.
with trends as ({{ trends_of(ref('int_watched_pairs'), whole_population(), period) }})

select * from trends
