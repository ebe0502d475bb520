select
    file,
    line,
    reason
from {{ source('audit', 'rejected_rows') }}
