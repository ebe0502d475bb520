select distinct
    {{ narrowed_name(clean_name('drug'), clean_name('product'), standard_route('route')) }}
        as drug_name,
    trim(event) as event_name,
    {{ clean_name('comparator') }} as comparator_name
from {{ source('definitions', 'watchlist') }}
