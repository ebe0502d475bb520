with

counts as (
    select
        coalesce(split, 'unlabelled') as note_set,
        coalesce(bleeding_site, 'unspecified') as bleeding_site,
        count(*) filter (where is_suspected) as n_suspected,
        count(*) filter (where not is_suspected) as n_other_bleeding
    from {{ ref('screened_notes') }}
    where is_suspected or bleeding_site is not null
    group by all
)

select
    *,
    n_suspected / nullif(sum(n_suspected) over (partition by note_set), 0) as share_of_suspected,
    n_other_bleeding / nullif(sum(n_other_bleeding) over (partition by note_set), 0)
        as share_of_other_bleeding
from counts
order by note_set asc, n_suspected desc, bleeding_site asc
