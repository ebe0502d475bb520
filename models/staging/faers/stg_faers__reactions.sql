select
    {{ faers_report_key() }} as report_key,
    pt as term
from {{ input_table('faers_reac') }}
