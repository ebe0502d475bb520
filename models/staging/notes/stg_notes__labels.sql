with

latest_reviews as (
    select
        note_id,
        cast(label as int) as label
    from {{ source('notes', 'note_labels') }}
    where label is not null
    qualify rank() over (
            partition by note_id order by reviewed_on desc nulls last, source_file desc
        ) = 1
)

select
    note_id,
    min(label) as label,
    min(label) != max(label) as has_conflicting_labels
from latest_reviews
group by note_id
