select
    file,
    input_table,
    status,
    rows_loaded + rows_rejected as rows_read,
    rows_loaded,
    rows_rejected,
    rows_repaired,
    values_unreadable,
    size_bytes,
    checksum,
    is_synthetic
from {{ ref('stg_audit__files') }}
order by file
