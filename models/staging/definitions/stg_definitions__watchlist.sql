select distinct
    {{ clean_name('drug') }} as drug_name,
    trim(event) as event_name,
    {{ clean_name('comparator') }} as comparator_name
from {{ source('definitions', 'watchlist') }}
