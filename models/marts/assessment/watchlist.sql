with

entries as (select * from {{ ref('stg_definitions__watchlist') }}),

names as ({{ watchlist_names() }}),

meanings as ({{ meanings_of('names') }}),

note_cases as ({{ note_cases() }}),

in_records as ({{ watched_in_records() }})

select
    dataset,
    drug,
    event
from {{ ref('int_watched_pairs') }}
union
select
    {{ quote_text(risk_dataset()) }} as dataset,
    drug,
    event
from in_records
union
select
    'notes' as dataset,
    cases.drug,
    cases.outcome as event
from entries
left join meanings
    on entries.drug_name = meanings.typed and meanings.side = 'drug' and meanings.dataset is null
inner join note_cases as cases
    on coalesce(meanings.label, entries.drug_name) = cases.drug
    and {{ clean_name('entries.event_name') }} = cases.outcome
order by drug, event, dataset
