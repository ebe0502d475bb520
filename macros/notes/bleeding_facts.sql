{# One row per note that mentions current bleeding: what is left of it once the rest is read. #}
{% macro bleeding_facts() -%}
    {%- set mimic = "concept in ('iron', 'mimic of bleeding') "
        ~ "or concept like 'ferrous%' or concept like 'bismuth%'" -%}
    {%- set reversal = "concept in ('anticoagulant reversal', 'vitamin k', 'phytonadione', "
        ~ "'phytomenadione', 'vitamin k1') or concept like 'protamine%'" -%}
    {%- set critical = "bleeding_site = 'intracranial' or concept in ('spinal hematoma', "
        ~ "'retroperitoneal hemorrhage', 'hemopericardium', 'hemarthrosis', "
        ~ "'intraocular hemorrhage')" -%}
    {%- set normal_test = "concept in ('negative occult blood test', 'negative urine test', "
        ~ "'normal head scan', 'normal scan')" -%}
    with

    all_mentions as (select * from {{ ref('int_note_mentions') }}),

    bleeds as (
        select * from all_mentions
        where kind = 'bleeding' and {{ pvmart.is_current('context') }}
    ),

    signs as (
        select
            note_id,
            min(value) filter (where concept = 'hemoglobin') as hemoglobin,
            greatest(
                max(fall),
                nullif(
                    max(value) filter (where concept = 'hemoglobin')
                    - min(value) filter (where concept = 'hemoglobin'),
                    0
                )
            ) as hemoglobin_fall,
            max(value) filter (where concept = 'inr') as inr,
            max(concept = 'raised inr') as has_raised_inr,
            max(concept = 'transfusion') as has_transfusion,
            max({{ reversal }}) as has_reversal,
            max(concept = 'shock' or (concept = 'systolic pressure' and coalesce(value < 90, false)))
                as has_shock,
            max(concept in ('control of bleeding', 'care of bleeding', 'nasal packing')) as has_care,
            max(concept = 'trauma') as has_injury,
            max({{ mimic }}) as has_mimic
        from all_mentions
        where {{ pvmart.is_current('context') }} and note_id in (select bleeds.note_id from bleeds)
        group by note_id
    ),

    all_clears as (
        select
            note_id,
            start_offset,
            case concept
                when 'negative occult blood test' then 'gastrointestinal'
                when 'negative urine test' then 'genitourinary'
                when 'normal head scan' then 'intracranial'
                else bleeding_site
            end as bleeding_site,
            {{ normal_test }} as is_test,
            concept = 'reassurance' as is_reassurance
        from all_mentions
        where (kind = 'bleeding' and context = 'negated')
            or (concept = 'reassurance' and {{ pvmart.is_current('context') }})
            or {{ normal_test }}
    ),

    doubts as (
        select
            note_id,
            max(kind = 'bleeding' and context in ('hypothetical', 'historical', 'other person'))
                as has_bleeding_aside,
            sum(if({{ pvmart.is_current('context') }}, -1, 1)) filter (where kind = 'bleeding') > 0
                as is_outnumbered
        from all_mentions
        where note_id in (select bleeds.note_id from bleeds)
        group by note_id
    ),

    -- A later all-clear settles a doubt or a colour. With a mimic such as iron, so does any test.
    overruled as (
        select distinct
            bleeds.note_id,
            bleeds.start_offset
        from bleeds
        inner join signs on bleeds.note_id = signs.note_id
        inner join all_clears on bleeds.note_id = all_clears.note_id
        where (
            bleeds.start_offset < all_clears.start_offset
            and not (all_clears.is_reassurance and (signs.has_care or signs.has_transfusion))
            and coalesce(
                bleeds.bleeding_site = all_clears.bleeding_site,
                bleeds.is_uncertain or all_clears.is_reassurance
            )
            and (
                bleeds.is_uncertain
                or bleeds.concept in ('dark stool', 'red urine')
                or (signs.has_mimic and bleeds.concept = 'melena' and not all_clears.is_reassurance)
            )
        ) or (
            signs.has_mimic
            and all_clears.is_test
            and all_clears.bleeding_site in ('gastrointestinal', 'genitourinary')
            and coalesce(bleeds.bleeding_site = all_clears.bleeding_site, true)
            and bleeds.concept != 'occult blood in stool'
        )
    ),

    -- A normal urine test says nothing of melena.
    tested as (
        select distinct
            bleeds.note_id,
            bleeds.start_offset
        from bleeds
        inner join all_clears on bleeds.note_id = all_clears.note_id
        where all_clears.is_test and coalesce(bleeds.bleeding_site = all_clears.bleeding_site, true)
    ),

    standing as (
        select
            bleeds.note_id,
            max(coalesce({{ critical }}, false)) as is_at_critical_site,
            max(coalesce(bleeding_site = 'gastrointestinal', false)) as is_gastrointestinal,
            min(
                coalesce(bleeding_site, 'skin or soft tissue') = 'skin or soft tissue'
                and concept != 'muscle hematoma'
            ) as is_superficial,
            min(concept in ('bruising', 'purpura')) as is_only_bruising,
            min(concept = 'dark stool') as is_only_dark_stool,
            max(bleeding_site is not null) as has_site,
            max(is_reported) as is_reported,
            max(is_timed) as is_timed,
            min(bleeds.start_offset) < 80 as is_in_opening,
            max(bleeds.start_offset) as last_offset,
            count(distinct sentence_start) > 1 as is_repeated,
            min(is_uncertain) as is_uncertain,
            max(has_stated_cause) as has_stated_cause,
            max(coalesce(extent = 'marked', false)) as is_marked,
            min(coalesce(extent = 'minor', false)) as is_minor,
            min(tested.note_id is not null) as has_normal_test
        from bleeds
        left join tested on bleeds.note_id = tested.note_id and bleeds.start_offset = tested.start_offset
        left join overruled
            on bleeds.note_id = overruled.note_id and bleeds.start_offset = overruled.start_offset
        where overruled.note_id is null
        group by bleeds.note_id
    ),

    -- A record belongs to the visit that it names, or else to the notes within a day of it.
    records as (
        select
            notes.note_id,
            min(blood.grams_per_dl) as hemoglobin,
            max(blood.inr) as inr,
            sum(blood.units) as units
        from {{ ref('int_notes') }} as notes
        inner join {{ ref('stg_records__blood') }} as blood
            on blood.patient_key = {{ hash_key(['notes.patient_id']) }}
        where notes.note_id in (select standing.note_id from standing)
            and coalesce(
                blood.visit_id = notes.visit_id,
                blood.record_date between notes.note_date - 1 and notes.note_date + 1
            )
        group by notes.note_id
    )

    select
        standing.*,
        least(signs.hemoglobin, records.hemoglobin) as hemoglobin,
        signs.hemoglobin_fall,
        greatest(signs.inr, records.inr) as inr,
        coalesce(greatest(signs.inr, records.inr) >= 4, signs.has_raised_inr) as has_raised_inr,
        signs.has_transfusion or coalesce(records.units > 0, false) as has_transfusion,
        signs.has_reversal,
        signs.has_shock,
        signs.has_injury,
        signs.has_care,
        doubts.has_bleeding_aside,
        doubts.is_outnumbered,
        notes.n_characters
    from standing
    inner join signs on standing.note_id = signs.note_id
    inner join doubts on standing.note_id = doubts.note_id
    inner join {{ ref('int_notes') }} as notes on standing.note_id = notes.note_id
    left join records on standing.note_id = records.note_id
{%- endmacro %}
