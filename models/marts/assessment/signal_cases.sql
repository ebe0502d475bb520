-- Each watched pair's reports, with the drug's own onset, challenges and indication.
with cases as ({{ cases_of(ref('int_watched_pairs'), whole_population()) }})

select * from cases
order by dataset, drug, event, report_id
