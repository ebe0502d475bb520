select
    study,
    dataset,
    part,
    name,
    parent,
    cast(is_exclusion as boolean) as is_exclusion,
    cast(rule as int) as rule,
    covariate,
    value,
    cast(range_from as double) as range_from,
    cast(range_below as double) as range_below,
    cast(top as int) as top
from {{ input_table('studies') }}
