-- In which age group or sex is a watched signal stronger than in the rest?
select
    dataset,
    drug,
    event,
    value as subgroup,
    n_both,
    ror,
    ror_ratio,
    ror_ratio_lower
from {{ ref('signal_subgroups') }}
where is_stronger_than_rest
order by ror_ratio_lower desc
