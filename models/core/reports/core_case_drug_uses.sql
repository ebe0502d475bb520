with

-- A start that a source gives for the whole report holds for each of its drugs.
of_reports as (
    select * from {{ ref('core_cases') }}
    where start_date is not null
),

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

    union all

    select
        of_reports.dataset,
        of_reports.report_key,
        drugs.drug_key,
        of_reports.start_date,
        true as is_start_exact,
        null as dechallenge,
        null as rechallenge,
        null as indication,
        null as route,
        null as dose,
        null as form,
        null as maker,
        null as lot,
        null as dose_number
    from of_reports
    inner join {{ ref('core_case_drugs') }} as drugs on of_reports.report_key = drugs.report_key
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
