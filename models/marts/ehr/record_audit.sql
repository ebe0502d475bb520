select
    record_table,
    finding,
    n_rows,
    is_rejected
from {{ ref('core_record_findings') }}

union all

select
    'prescriptions' as record_table,
    'topical, eye, ear or flush product' as finding,
    count(*) as n_rows,
    true as is_rejected
from {{ ref('core_prescriptions') }}
where not is_exposure
having count(*) > 0
order by record_table, finding
