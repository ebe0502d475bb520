-- For each watched pair: the four counts in each stratum, summed by age group, by sex and overall.
-- Each sum is scored, given a Mantel-Haenszel ROR, and set against the covariate's other values.
with subgroups as ({{ subgroups_of(ref('int_watched_pairs'), whole_population()) }})

select * from subgroups
