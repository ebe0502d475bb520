{{ config(materialized='revertible_view') }}
with

screened as (
    select * from {{ ref('int_notes') }}
    where selection != 'outside the cohort'
)

-- Only repeated notes are compared, so that the rest stream through.
select
    texts.note_id,
    texts.text
from {{ ref('stg_notes__rows') }} as texts
where texts.note_id in (
        select screened.note_id from screened
        where not screened.is_repeated
    )

union all

select distinct
    texts.note_id,
    texts.text
from {{ ref('stg_notes__rows') }} as texts
where texts.note_id in (
        select screened.note_id from screened
        where screened.is_repeated
    )
