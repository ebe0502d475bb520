select
    dataset,
    drug,
    outcome,
    is_positive,
    status,
    {% for score in [
        'ror', 'ror_lower', 'prr', 'prr_lower', 'ic', 'ic_lower', 'ebgm', 'ebgm_lower',
        'ic_delta_lower'
    ] %}
        {{ best_score(score) }} as {{ score }},
    {% endfor %}
    reference_set
from {{ ref('int_controls') }}
where kind = 'reference pair'
group by dataset, reference_set, drug, outcome, is_positive, status
