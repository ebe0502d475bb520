select
    file,
    line,
    reason
from {{ input_table('rejected_rows') }}
order by file, line
