select
    case_id,
    coalesce(lower(dataset), '') as dataset,
    min(reason) as reason
from {{ source('definitions', 'excluded_cases') }}
group by case_id, coalesce(lower(dataset), '')
