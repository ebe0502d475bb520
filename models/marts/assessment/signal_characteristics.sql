-- depends_on: {{ ref('report_funnel') }}
-- For each watched pair: the drug's reports by each characteristic, with the event and without.
with described as ({{ characteristics_of(ref('int_watched_pairs'), whole_population()) }})

select * from described
