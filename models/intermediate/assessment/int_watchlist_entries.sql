select distinct
    {{ clean_name('drug') }} as asked_drug,
    {{ clean_name('event') }} as asked_event,
    trim(event) as asked_code,
    {{ clean_name('comparator') }} as comparator
from {{ input_table('watchlist') }}
