select distinct
    dataset,
    {{ hash_key(['dataset', 'report_id']) }} as report_key,
    column_name as covariate,
    value
from {{ input_table('flat_reports_extras') }}
