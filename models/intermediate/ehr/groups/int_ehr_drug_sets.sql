with

drugs as (select * from {{ ref('int_ehr_drugs') }})

select
    drug_key,
    drug_key as set_key,
    'reported' as level,
    drug as name
from drugs

union all

select distinct
    drugs.drug_key,
    {{ hash_key(['sets.level', 'sets.group_name']) }} as set_key,
    sets.level,
    sets.group_name as name
from {{ ref('drug_groups') }} as sets
inner join drugs on sets.drug = drugs.drug
where {{ is_scored_level('sets.level') }}
