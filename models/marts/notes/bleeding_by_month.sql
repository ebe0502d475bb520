select
    cast(date_trunc('month', note_date) as date) as month,
    count(*) as n_screened,
    count(bleeding_site) as n_bleeding,
    count(*) filter (where is_suspected) as n_suspected,
    count(*) filter (where label = 1) as n_confirmed,
    -- Several notes of one visit are one event.
    count(distinct if(
        is_suspected,
        coalesce(
            'visit ' || coalesce(patient_id, '') || ' ' || visit_id,
            'day ' || patient_id || ' ' || cast(note_date as string),
            'note ' || note_id
        ),
        null
    )) as n_suspected_events
from {{ ref('screened_notes') }}
group by all
order by month nulls last
