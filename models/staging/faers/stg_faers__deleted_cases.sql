select distinct caseid as case_number
from {{ input_table('faers_deleted') }}
