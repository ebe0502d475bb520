select
    record_table,
    finding,
    n_rows,
    is_rejected
from {{ ref('core_record_findings') }}
order by record_table, finding
