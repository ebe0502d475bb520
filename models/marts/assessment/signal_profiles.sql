-- The medians, shares and counts of each watched pair's cases.
with profiles as ({{ profiles_of(ref('signal_cases')) }})

select * from profiles
