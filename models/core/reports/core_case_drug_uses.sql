with

-- Finished first, or the engine would clean every row's text to apply the filter below.
cleaned as {{ materialized() }} (
    select
        indication_id,
        {{ clean_name('name') }} as term
    from ({{ source_details('indication', with_strays=true) }}) as details
),

-- An indication goes by the name that it would have as an event.
indications as (
    select
        cleaned.indication_id,
        coalesce(events.name, cleaned.term) as name
    from cleaned
    left join {{ event_of_each_term() }} as events on {{ plain_term('cleaned.term') }} = events.term
    where cleaned.term not in (
            'product used for unknown indication', 'drug use for unknown indication'
        )
)

select
    uses.report_key,
    drugs.drug_key,
    uses.start_date,
    uses.is_start_exact,
    uses.dechallenge,
    uses.rechallenge,
    indications.name as indication,
    case
        when indications.name is not null
            then {{ concept_key('uses.dataset', "'event'", 'indications.name') }}
    end as indication_key,
    lower(uses.route) as route,
    lower(uses.dose) as dose,
    lower(uses.form) as form,
    uses.maker,
    uses.lot,
    uses.dose_number
from ({{ source_details('drug use') }}) as uses
inner join {{ spelled_drugs() }} as drugs on uses.spelling_key = drugs.spelling_key
left join indications on uses.indication_id = indications.indication_id
where {{ is_counted_role('uses.role') }}
