-- Which watched pairs began to signal most recently?
select
    dataset,
    drug,
    event,
    period_end,
    n_both,
    ic_lower
from {{ ref('signal_trends') }}
where period_end = first_ic_signal
order by period_end desc, ic_lower desc
