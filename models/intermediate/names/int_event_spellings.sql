with

spellings as (
    select distinct
        dataset,
        term
    from {{ ref('int_event_mentions') }}
),

cleaned as (
    select
        dataset,
        {{ hash_key(['dataset', 'term']) }} as spelling_key,
        {{ clean_name('term') }} as event
    from spellings
)

select
    *,
    {{ hash_key(['dataset', 'event']) }} as event_key
from cleaned
where event is not null
