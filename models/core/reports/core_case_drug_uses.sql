with

uses as (
    select
        uses.dataset,
        uses.report_key,
        drugs.drug_key,
        uses.start_date,
        uses.is_start_exact,
        uses.dechallenge,
        uses.rechallenge,
        uses.indication,
        uses.route,
        uses.dose,
        uses.form,
        uses.maker,
        uses.lot,
        uses.dose_number
    from ({{ source_details('drug use') }}) as uses
    inner join {{ spelled_drugs() }} as drugs on uses.spelling_key = drugs.spelling_key
    where {{ is_counted_role('uses.role') }}
),

cleaned as (
    select
        *,
        {{ clean_name('indication') }} as term
    from uses
),

-- An indication goes by the name that it would have as an event.
known as (
    select
        cleaned.*,
        case
            when cleaned.term not in (
                    'product used for unknown indication', 'drug use for unknown indication'
                )
                then coalesce(events.name, cleaned.term)
        end as known_term
    from cleaned
    left join {{ event_of_each_term() }} as events
        on {{ plain_term_of_many('cleaned.term') }} = events.term
)

select
    report_key,
    drug_key,
    start_date,
    is_start_exact,
    dechallenge,
    rechallenge,
    known_term as indication,
    {{ concept_key('dataset', "'event'", 'known_term') }} as indication_key,
    lower(route) as route,
    lower(dose) as dose,
    lower(form) as form,
    maker,
    lot,
    dose_number
from known
