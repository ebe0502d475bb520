with

events as (
    select
        spelling_key,
        {{ concept_key('dataset', 'side', 'name') }} as event_key
    from {{ ref('core_spellings') }}
    where side = 'event'
)

select distinct
    mentions.report_key,
    events.event_key
from ({{ source_details('event') }}) as mentions
inner join events on mentions.spelling_key = events.spelling_key
-- As for `core_case_drugs`.
order by mentions.report_key
