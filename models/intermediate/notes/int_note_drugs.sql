with

mentions as (
    select
        note_id,
        concept as drug,
        drug_class,
        max({{ is_current('context') }}) as is_taken,
        max(context in ('negated', 'allergy'))
        and not max({{ is_current('context') }}) as is_denied
    from {{ ref('int_note_mentions') }}
    where kind = 'drug'
    group by all
),

culprits as (
    select distinct
        concept as drug,
        drug_class
    from {{ ref('int_note_lexicon') }}
    where {{ is_culprit('drug_class') }}
),

-- A drug first prescribed on the day of the note may be its treatment.
prescribed as (
    select distinct
        notes.note_id,
        culprits.drug,
        culprits.drug_class
    from {{ ref('core_prescriptions') }} as prescriptions
    inner join culprits
        on prescriptions.drug_key
        = {{ concept_key(records_dataset(), "'drug'", 'culprits.drug') }}
    inner join {{ ref('int_notes') }} as notes
        on prescriptions.patient_key = {{ hash_key(['notes.patient_id']) }}
    where notes.selection != 'outside the cohort'
        and prescriptions.spelling_key in (
            select spellings.spelling_key from {{ ref('core_drug_names') }} as spellings
            where spellings.is_systemic
        )
        and notes.note_date > prescriptions.start_date
        and notes.note_date <= coalesce(
            prescriptions.end_date,
            prescriptions.start_date + {{ whole_number_var('default_supply_days', 1) - 1 }}
        ) + {{ whole_number_var('treatment_grace_days') }}
),

taken as (
    select
        note_id,
        drug,
        drug_class,
        'note' as source
    from mentions
    where is_taken

    union all

    -- What the note says of a drug, or of its whole class, outranks a prescription.
    select
        prescribed.*,
        'prescription' as source
    from prescribed
    where not exists (
            select 1 from mentions
            where mentions.note_id = prescribed.note_id
                and (
                    (mentions.drug = prescribed.drug and (mentions.is_taken or mentions.is_denied))
                    or (mentions.drug = prescribed.drug_class and mentions.is_denied)
                )
        )
),

marked as (
    select
        *,
        drug not in (
            select terms.concept from {{ ref('note_terms') }} as terms
            where terms.kind = 'class'
        ) as is_named
    from taken
)

-- "A blood thinner" is listed only when no drug of its class is named.
select
    note_id,
    drug,
    drug_class,
    {{ is_antithrombotic('drug_class') }} as is_antithrombotic,
    source
from marked
qualify is_named or not max(is_named) over (partition by note_id, drug_class)
