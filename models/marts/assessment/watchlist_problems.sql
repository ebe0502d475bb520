with

names as ({{ watchlist_names() }}),

meanings as ({{ meanings_of('names') }}),

note_drugs as (select distinct drug from ({{ note_cases() }}) as note_cases),

-- Each name with the labels that the data has for it.
found as (
    select distinct
        names.*,
        coalesce(meanings.label, names.typed) as label
    from names
    left join meanings on names.side = meanings.side and names.typed = meanings.typed
    left join note_drugs
        on coalesce(meanings.label, names.typed) = note_drugs.drug and names.side = 'drug'
    where {{ is_in_use('meanings') }} or note_drugs.drug is not null
),

unknown_names as (
    select
        names.*,
        {{ clean_name('names.typed') }} as name
    from names
    left join found on names.side = found.side and names.typed = found.typed
    where found.typed is null
),

offers as (
    {{ suggestions() }}
    union
    select
        'drug' as side,
        drug as label
    from note_drugs
),

misspelled as (
    select
        unknown_names.drug_name,
        unknown_names.event_name,
        concat('no dataset has the ', unknown_names.part, ' ', unknown_names.name) as problem,
        offers.label as nearest
    from unknown_names
    left join offers on unknown_names.side = offers.side
    qualify
        row_number() over (
            partition by
                unknown_names.drug_name, unknown_names.event_name, unknown_names.part,
                unknown_names.name
            order by
                contains(offers.label, unknown_names.name) desc,
                levenshtein(unknown_names.name, offers.label) asc, offers.label asc
        ) = 1
),

unwatched as (
    select
        drugs.drug_name,
        drugs.event_name,
        if(drugs.event_name is null, 'the drug has no signal', 'no dataset has both') as problem
    from found as drugs
    left join found as events on drugs.event_name = events.typed and events.part = 'event'
    left join {{ ref('watchlist') }} as watched
        on drugs.label = watched.drug and coalesce(events.label = watched.event, true)
    where drugs.part = 'drug' and (drugs.event_name is null or events.label is not null)
    group by drugs.drug_name, drugs.event_name
    having count(watched.drug) = 0

    union all

    select
        events.drug_name,
        events.event_name,
        'no drug signals for the event' as problem
    from found as events
    left join {{ ref('watchlist') }} as watched on events.label = watched.event
    where events.part = 'event' and events.drug_name is null
    group by events.drug_name, events.event_name
    having count(watched.drug) = 0
)

select
    drug_name as drug,
    event_name as event,
    problem,
    nearest
from misspelled
union all
select
    drug_name as drug,
    event_name as event,
    problem,
    null as nearest
from unwatched
order by drug, event, problem
