-- For each watched pair and other drug on its reports: the event's rate with both drugs, either
-- and neither, then the count expected if their excess odds add, and Omega against that.
with interactions as ({{ interactions_of(ref('int_watched_pairs'), whole_population()) }})

select * from interactions
