with

mentions as (select * from {{ ref('int_event_mentions') }}),

spellings as (select * from {{ ref('int_event_spellings') }}),

cases as (select * from {{ ref('int_cases') }})

select distinct
    mentions.report_key,
    spellings.event_key
from mentions
inner join spellings on mentions.spelling_key = spellings.spelling_key
where mentions.report_key in (select cases.report_key from cases)
