-- Each watched pair's reports, with what the drug's own rows say of onset, challenge and indication.
with cases as ({{ cases_of(ref('int_watched_pairs'), counted_reports()) }})

select * from cases
order by dataset, drug, event, report_id
