select distinct
    level,
    group_name,
    name as event,
    code,
    code_system
from {{ ref('core_group_members') }}
where side = 'event'
