with

-- Rows with no reviewer count as one reviewer's, but then the name of a file settles nothing.
latest_reviews as (
    select
        note_id,
        label,
        reviewer,
        drug,
        comment
    from {{ source('notes', 'note_labels') }}
    where label is not null
    qualify rank() over (
            partition by note_id, lower(reviewer)
            order by reviewed_on desc nulls last, if(reviewer is null, '', source_file) desc
        ) = 1
),

verdicts as (
    select
        note_id,
        max(label = 1) as has_yes,
        max(label = 0) as has_no,
        {{ join_in_order('reviewer', 'reviewer', '; ') }} as reviewers,
        {{ join_in_order('drug', 'drug', '; ') }} as drugs,
        {{ join_in_order('comment', 'comment', '; ') }} as comments
    -- An entry of -2 takes back that reviewer's verdict.
    from (
        select distinct * from latest_reviews
        where label != -2
    ) as reviews
    group by note_id
)

select
    note_id,
    case when has_yes != has_no then if(has_yes, 1, 0) end as label,
    reviewers,
    drugs,
    comments
from verdicts
