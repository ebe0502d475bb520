select
    {{ faers_report_key() }} as report_key,
    drug_seq,
    indi_pt as term
from {{ input_table('faers_indi') }}
