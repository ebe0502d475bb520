with

sites as (
    select
        note_id,
        coalesce(bleeding_site, 'unspecified') as bleeding_site,
        count(*) as n_mentions,
        min(start_offset) as first_offset
    from {{ ref('note_mentions') }}
    where kind = 'bleeding' and {{ is_current('context') }}
    group by all
),

ranked as (
    select
        *,
        row_number() over (
            partition by note_id
            order by
                bleeding_site = 'unspecified' asc,
                bleeding_site = 'intracranial' desc,
                n_mentions desc,
                first_offset asc,
                bleeding_site asc
        ) as place
    from sites
)

select
    note_id,
    bleeding_site,
    n_mentions,
    place = 1 as is_main_site
from ranked
where place = 1 or bleeding_site != 'unspecified'
