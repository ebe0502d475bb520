select distinct
    dataset,
    {{ hash_key(['dataset', 'ingredient']) }} as drug_key,
    ingredient as drug
from {{ ref('int_drug_ingredients') }}
