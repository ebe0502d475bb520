with

datasets as ({{ ehr_datasets() }}),

-- A patient and a drug make a report even with no event, so that the margins count people exposed.
exposures as (
    select * from {{ ref('int_exposures') }}
    where not is_group
),

windows as (
    select * from {{ ref('int_exposure_windows') }}
    where not is_group
),

events as ({{ count_in_windows('windows', 'stratum_key') }})

select
    datasets.dataset,
    'all' as side,
    cast(0 as bigint) as item_key,
    exposures.stratum_key,
    count(*) as n_reports
from exposures
cross join datasets
group by datasets.dataset, exposures.stratum_key

union all

{{ ehr_margins('exposures', 'events') }}
