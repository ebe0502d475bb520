select
    study,
    dataset,
    part,
    name,
    parent,
    is_exclusion,
    cast(rule as int) as rule,
    covariate,
    value,
    case when covariate = 'drug' then {{ clean_name('value') }} end as drug_name,
    range_from,
    range_below,
    cast(top as int) as top
from {{ source('definitions', 'studies') }}
