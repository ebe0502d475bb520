select
    {{ faers_report_key() }} as report_key,
    drug_seq,
    start_dt as start_date,
    start_dt_precision as start_date_precision
from {{ input_table('faers_ther') }}
