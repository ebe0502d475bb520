select
    files.file,
    files.input_table,
    files.status,
    files.rows_loaded + files.rows_rejected as rows_read,
    files.rows_loaded,
    files.rows_rejected,
    files.rows_repaired,
    files.values_unreadable,
    files.size_bytes,
    files.checksum,
    settings.is_synthetic
from {{ ref('landed_files') }} as files
cross join {{ ref('input_settings') }} as settings
order by files.file
