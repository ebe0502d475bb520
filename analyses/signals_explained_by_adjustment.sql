-- Which signals go away once age, sex and year are allowed for?
select
    dataset,
    drug,
    event,
    n_both,
    ic_lower,
    ic_adjusted_lower
from {{ ref('signals') }}
where is_ic_signal and not is_ic_adjusted_signal
order by ic_lower - ic_adjusted_lower desc
limit 50
