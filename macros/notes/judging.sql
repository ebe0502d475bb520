{# One row per note that mentions current bleeding: what is left of it once the rest is read. #}
{% macro bleeding_facts() -%}
    {%- set mimic = "concept in ('iron', 'mimic of bleeding') "
        ~ "or concept like 'ferrous%' or concept like 'bismuth%'" -%}
    {%- set reversal = "concept in ('anticoagulant reversal', 'vitamin k', 'phytonadione', "
        ~ "'phytomenadione', 'vitamin k1') or concept like 'protamine%'" -%}
    {%- set critical = "bleeding_site = 'intracranial' or concept in ('spinal hematoma', "
        ~ "'retroperitoneal hemorrhage', 'hemopericardium', 'hemarthrosis', "
        ~ "'intraocular hemorrhage')" -%}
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
            max(fall) as hemoglobin_fall,
            max(value) filter (where concept = 'inr') as inr,
            max(concept = 'raised inr') as has_raised_inr,
            max(concept = 'transfusion') as has_transfusion,
            max({{ reversal }}) as has_reversal,
            max(concept = 'shock' or (concept = 'systolic pressure' and coalesce(value < 90, false)))
                as has_shock,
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
                when 'normal head scan' then 'intracranial'
                else bleeding_site
            end as bleeding_site
        from all_mentions
        where (kind = 'bleeding' and context = 'negated')
            or concept in ('negative occult blood test', 'normal head scan')
    ),

    -- A later all-clear settles a doubt, and so it does the colour of stool on iron.
    overruled as (
        select distinct
            bleeds.note_id,
            bleeds.start_offset
        from bleeds
        inner join signs on bleeds.note_id = signs.note_id
        inner join all_clears on bleeds.note_id = all_clears.note_id
        where bleeds.start_offset < all_clears.start_offset
            and coalesce(bleeds.bleeding_site = all_clears.bleeding_site, bleeds.is_uncertain)
            and (
                bleeds.is_uncertain
                or bleeds.concept in ('dark stool', 'red urine')
                or (signs.has_mimic and bleeds.concept = 'melena')
            )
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
            min(is_uncertain) as is_uncertain,
            max(has_stated_cause) as has_stated_cause,
            -- `marked` sorts before `minor`, and so wins.
            min(extent) as extent
        from bleeds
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
        signs.has_injury
    from standing
    inner join signs on standing.note_id = signs.note_id
    left join records on standing.note_id = records.note_id
{%- endmacro %}


{# Each sign of a severe bleed: its condition on `bleeding_facts`, its points, whether it makes the
   bleed major, and its words. #}
{% macro severity_signs() -%}
    {{ return([
        ('is_at_critical_site', 5, true, "'critical site'"),
        ('has_shock', 3, true, "'shock or hypotension'"),
        ('hemoglobin <= 8', 3, true, "'hemoglobin ' || cast(round(hemoglobin, 1) as string) || ' g/dL'"),
        ('hemoglobin_fall >= 2', 2, true,
            "'hemoglobin down ' || cast(round(hemoglobin_fall, 1) as string) || ' g/dL'"),
        ('has_transfusion', 2, true, "'transfusion'"),
        ('has_reversal', 2, true, "'reversal agent'"),
        ('has_raised_inr', 1, false, "coalesce('INR ' || cast(inr as string), 'raised INR')"),
        ('is_gastrointestinal', 1, false, "'gastrointestinal site'")
    ]) }}
{%- endmacro %}


{# One row per note with bleeding: the rule's verdict and score, the severity, and the reasons. #}
{% macro judged_bleeds() -%}
    {%- set signs = pvmart.severity_signs() -%}
    with

    facts as ({{ pvmart.bleeding_facts() }}),

    culprits as (
        select
            note_id,
            max(drug_class in ('anticoagulant', 'thrombolytic')) as takes_anticoagulant,
            max(
                case
                    when drug_class in ('anticoagulant', 'thrombolytic') then 90
                    when drug_class = 'antiplatelet' then 80
                    when drug_class = 'serotonin reuptake inhibitor' then 70
                    else 75
                end
            ) as drug_points,
            {{ join_in_order('drug_class', 'drug_class') }} as drug_classes
        from (
            select distinct note_id, drug_class from {{ ref('int_note_drugs') }}
            where {{ pvmart.is_culprit('drug_class') }}
        ) as classes
        group by note_id
    ),

    graded as (
        select
            facts.*,
            culprits.drug_points,
            culprits.drug_classes,
            coalesce(culprits.takes_anticoagulant, false) as takes_anticoagulant,
            coalesce({{ signs | selectattr(2) | map('first') | join(' or ') }}, false) as is_major,
            {% for condition, points, _, _ in signs -%}
                case when {{ condition }} then {{ points }} else 0 end {{ '+' if not loop.last }}
            {% endfor %} as severity_points
        from facts
        left join culprits on facts.note_id = culprits.note_id
    ),

    weighed as (
        select
            *,
            case
                when is_major or has_raised_inr or extent = 'marked' then false
                when is_only_dark_stool then coalesce(hemoglobin > 11, true)
                when not is_superficial then false
                when extent = 'minor' then true
                when is_only_bruising then has_injury or not takes_anticoagulant
                else has_injury and not takes_anticoagulant
            end as is_trivial
        from graded
    )

    select
        note_id,
        drug_points is not null and not is_trivial as meets_rule,
        case
            when drug_points is null then 10
            when is_trivial then 30
            else
                drug_points
                + case when has_raised_inr or has_reversal or has_stated_cause then 5 else 0 end
                - case when is_uncertain then 10 else 0 end
                - case when is_superficial then 10 else 0 end
        end / 1e2 as rule_score,
        is_major,
        severity_points,
        concat_ws(
            '; ',
            case when is_uncertain then 'possible bleeding' else 'bleeding' end
            || coalesce(' on ' || drug_classes, ''),
            {% for condition, _, _, words in signs -%}
                case when {{ condition }} then {{ words }} end,
            {% endfor -%}
            case when is_trivial then 'seems trivial' end
        ) as reasons
    from weighed
{%- endmacro %}
