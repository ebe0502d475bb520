select distinct
    level,
    group_name,
    name as drug
from {{ ref('core_group_members') }}
where side = 'drug'
