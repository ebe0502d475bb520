select distinct
    {{ hash_key(['ingredient']) }} as drug_key,
    ingredient as drug
from {{ ref('int_ehr_drug_ingredients') }}
