-- For each watched pair: find its reports, count the other drugs on them in any role, and keep the
-- commonest, each beside its share of all reports.
with others as ({{ co_reported_drugs_of(ref('int_watched_pairs'), whole_population()) }})

select * from others
