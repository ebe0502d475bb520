{%- set days_before = 30 -%}
{#- Age bands are 61 days long up to the age of 2, and a year long after it. -#}
{%- set infant_days, infant_bands, year_days = 61, 12, 366 -%}
{%- set infancy = infant_days * infant_bands -%}
{%- set case_columns = ['dataset', 'drug_key', 'event_key', 'patient_key'] -%}

with

risk_windows as ({{ risk_windows() }}),

controls as (
    select * from {{ ref('stg_definitions__controls') }}
    where kind = 'reference pair'
),

control_names as (
    select
        'drug' as side,
        drug_name as typed
    from controls
    union
    select
        'event' as side,
        code as typed
    from controls
),

control_meanings as (
    select * from ({{ meanings_of('control_names') }}) as meanings
    where dataset = {{ records_dataset() }}
),

pairs as (
    select
        drug_labels.concept_key as drug_key,
        event_labels.concept_key as event_key
    from ({{ watched_in_records() }}) as watched
    inner join {{ ref('int_record_labels') }} as drug_labels
        on watched.drug = drug_labels.label and drug_labels.side = 'drug'
    inner join {{ ref('int_record_labels') }} as event_labels
        on watched.event = event_labels.label and event_labels.side = 'event'
    union
    select
        causes.concept_key as drug_key,
        effects.concept_key as event_key
    from controls
    inner join control_meanings as causes
        on controls.drug_name = causes.typed and causes.side = 'drug'
    inner join control_meanings as effects
        on controls.code = effects.typed and effects.side = 'event'
),

-- New users whose first record of the event is in the period of their start. Days count from the
-- start. Without stated periods, the time in which nothing happened is unknown.
cases as (
    select
        risk_windows.*,
        pairs.drug_key,
        pairs.event_key,
        exposures.patient_key,
        exposures.first_date,
        {{ days_between('exposures.first_date', end_of_washout('periods')) }} as entry_day,
        {{ days_between('exposures.first_date', 'periods.end_date') }} as exit_day,
        {{ days_between('exposures.first_date', 'events.event_date') }} as event_day,
        -- With no year of birth, the bands are calendar years.
        {{ days_between(
            'coalesce(patients.birth_date, make_date(coalesce(patients.birth_year, 1880), 1, 1))',
            'exposures.first_date'
        ) }} as age_days
    from pairs
    inner join {{ ref('int_exposures') }} as exposures on pairs.drug_key = exposures.drug_key
    inner join {{ first_outcomes() }} as events
        on exposures.patient_key = events.patient_key and pairs.event_key = events.event_key
    inner join {{ ref('core_observation_periods') }} as periods
        on exposures.patient_key = periods.patient_key
        and exposures.first_date between {{ end_of_washout('periods') }} and periods.end_date
        and events.event_date between {{ end_of_washout('periods') }} and periods.end_date
    inner join {{ ref('core_patients') }} as patients
        on exposures.patient_key = patients.patient_key
    cross join risk_windows
    where periods.has_stated_starts
),

-- The window after any prescription: time that is neither the risk window nor fit to be a baseline.
uses as (
    select
        cases.*,
        {{ days_between('cases.first_date', 'windows.start_date') }} as from_day,
        {{ days_between('cases.first_date', 'windows.end_date') }} as to_day
    from cases
    inner join {{ ref('int_exposure_windows') }} as windows
        on {{ same_columns('cases', 'windows', ['dataset', 'drug_key', 'patient_key']) }}
),

age_cuts as (
    select
        if(
            n < {{ infant_bands }},
            n * {{ infant_days }},
            {{ infancy }} + (n - {{ infant_bands }}) * {{ year_days }}
        ) as cut_days
    from ({{ whole_numbers(1, 200) }}) as numbers
),

-- Each day on which something changes, and by how much the number of open windows does.
cuts as (
    {% for source, day, change in [
        ('cases', 'entry_day', 0), ('cases', -days_before, 0), ('cases', 1, 0),
        ('cases', 'first_day', 0), ('cases', 'last_day + 1', 0),
        ('uses', 'from_day', 1), ('uses', 'to_day + 1', -1)
    ] %}
        select
            {{ case_columns | join(', ') }},
            greatest({{ day }}, entry_day) as day,
            {{ change }} as change
        from {{ source }}
        where {{ day }} <= exit_day
        union all
    {% endfor %}
    select
        {{ case_columns | join(', ') }},
        age_cuts.cut_days - cases.age_days as day,
        0 as change
    from cases
    inner join age_cuts
        on age_cuts.cut_days between cases.age_days + cases.entry_day
        and cases.age_days + cases.exit_day
),

stretches as (
    select
        {{ case_columns | join(', ') }},
        day,
        lead(day) over (partition by {{ case_columns | join(', ') }} order by day) as next_day,
        sum(sum(change)) over (partition by {{ case_columns | join(', ') }} order by day) as n_open
    from cuts
    group by {{ case_columns | join(', ') }}, day
),

described as (
    select
        cases.*,
        stretches.day,
        coalesce(stretches.next_day, cases.exit_day + 1) as next_day,
        greatest(cases.age_days + stretches.day, 0) as age,
        case
            when stretches.day between cases.first_day and cases.last_day then 'risk'
            when stretches.day between -{{ days_before }} and 0 then 'before'
            when stretches.n_open > 0 or stretches.day between 1 and cases.last_day then 'other use'
            else 'baseline'
        end as term
    from stretches
    inner join cases on {{ same_columns('stretches', 'cases', case_columns) }}
)

select
    {{ case_columns | join(', ') }},
    term,
    cast(floor(if(
        age < {{ infancy }},
        age / {{ infant_days }},
        {{ infant_bands }} + (age - {{ infancy }}) / {{ year_days }}
    )) as int) as age_band,
    exit_day - event_day <= 30 as leaves_soon_after,
    cast(sum(next_day - day) as bigint) as days,
    count(*) filter (where event_day >= day and event_day < next_day) as n_events
from described
group by all
