{{ config(materialized='view') }}

with

windows as (
    select * from {{ ref('int_exposure_windows') }}
    where not is_group
),

events as (
    select * from {{ ref('int_clinical_events') }}
    where event_key is not null
)

{{ events_in_windows('windows', 'events') }}
