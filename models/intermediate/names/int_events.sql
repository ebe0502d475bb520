select distinct
    dataset,
    event_key,
    event
from {{ ref('int_event_spellings') }}
