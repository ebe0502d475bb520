with

suspected as (
    select note_id from {{ ref('screened_notes') }}
    where is_suspected
),

outcomes as (
    select
        note_id,
        'bleeding' as outcome
    from suspected
    union
    select
        note_id,
        'gastrointestinal bleeding' as outcome
    from {{ ref('note_bleeding_sites') }}
    where bleeding_site = 'gastrointestinal'
        and note_id in (select suspected.note_id from suspected)
),

taken as (select * from {{ ref('note_drugs') }}),

drugs as (
    select
        note_id,
        drug
    from taken
    union
    select
        taken.note_id,
        sets.group_name as drug
    from taken
    inner join {{ ref('drug_groups') }} as sets on taken.drug = sets.drug
    where {{ is_scored_level('sets.level') }}
)

select
    drugs.drug,
    outcomes.outcome,
    count(*) as n_cases
from outcomes
inner join drugs on outcomes.note_id = drugs.note_id
group by drugs.drug, outcomes.outcome
