-- Which pairs signal most strongly, once age, sex and year are allowed for?
select
    dataset,
    drug,
    event,
    n_both,
    ror,
    ic_adjusted_lower,
    ebgm_lower
from {{ ref('signals') }}
where is_ic_adjusted_signal
order by ic_adjusted_lower desc
limit 50
