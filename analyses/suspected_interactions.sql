-- With which second drug is a watched event reported more than the two drugs alone would explain?
select
    dataset,
    drug,
    other_drug,
    event,
    n_together_with_event,
    expected,
    omega_lower
from {{ ref('drug_interactions') }}
where is_omega_signal
order by omega_lower desc
limit 20
