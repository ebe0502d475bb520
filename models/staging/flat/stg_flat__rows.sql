select
    dataset,
    {{ hash_key(['dataset', 'report_id']) }} as report_key,
    report_id,
    drug as name,
    coalesce(role, 'PS') as role,
    event as term,
    date as received_date,
    date_precision as received_date_precision,
    age,
    sex,
    country,
    reporter,
    report_type,
    fatal as is_fatal,
    serious as is_serious
from {{ input_table('flat_reports') }}
