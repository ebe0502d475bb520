with

exposures as (
    select * from {{ ref('int_exposures') }}
    where is_group
),

windows as (
    select * from {{ ref('int_exposure_windows') }}
    where not is_group
),

events as ({{ count_in_windows('windows', 'stratum_key', record_event_groups()) }})

-- Scoring needs every single event too, but only if there is a drug group to pair it with.
select * from {{ ref('int_record_margins') }}
where side != 'event' or exists (select 1 from exposures)

union all

{{ ehr_margins('exposures', 'events') }}
