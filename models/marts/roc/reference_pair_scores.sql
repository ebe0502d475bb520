select
    dataset,
    drug,
    outcome,
    is_positive,
    status,
    {{ roc_methods() | join(', ') }}
from {{ ref('int_controls') }}
where kind = 'reference pair'
