with

concepts as (select * from {{ ref('stg_omop__concepts') }}),

used as (
    select
        code_key,
        code,
        code_system,
        description,
        concept_id,
        source_concept_id,
        count(*) as n_records
    from {{ ref('stg_records__events') }}
    group by all
),

written as (
    select
        code_key,
        code,
        {{ standard_code_system('code_system') }} as code_system,
        {{ clean_name('description') }} as description,
        n_records
    from used
    where concept_id is null
),

-- A row with no system takes that of the other rows with its code, if they agree.
completed as (
    select
        code_key,
        code,
        description,
        n_records,
        if(
            min(code_system) over (partition by code) = max(code_system) over (partition by code),
            min(code_system) over (partition by code),
            code_system
        ) as code_system
    from written
),

stemmed as (
    select
        *,
        {{ code_stem('code', 'code_system') }} as stem
    from completed
),

-- `K92.2` and `k922` are one event, known by its commonest spelling and description.
ranked as (
    select
        *,
        first_value(code) over (
            partition by code_system, stem order by n_records desc, code asc
        ) as usual_code,
        first_value(description) over (
            partition by code_system, stem
            order by description is null asc, n_records desc, description asc
        ) as usual_description
    from stemmed
    where stem != ''
),

named as (
    select
        ranked.*,
        coalesce(ranked.usual_description, icd.description) as known_description,
        if(ranked.code_system = 'read', rpad(ranked.stem, 5, '.'), ranked.usual_code) as name
    from ranked
    left join {{ icd_descriptions() }} as icd
        on ranked.code_system = icd.code_system and ranked.stem = icd.stem
),

plain_codes as (
    select
        code_key,
        -- ICD-9 V10.0 and ICD-10 V10.0 are different events.
        if(
            min(coalesce(code_system, '')) over (partition by name)
            = max(coalesce(code_system, '')) over (partition by name),
            name,
            concat(name, ' (', coalesce(code_system, 'no system'), ')')
        ) as event,
        known_description as description,
        name as code,
        code_system,
        code as source_code,
        code_system as source_code_system,
        cast(null as bigint) as concept_id,
        n_records
    from named
),

omop_codes as (
    select
        used.code_key,
        coalesce(
            {{ clean_name('standard.concept_name') }},
            'concept ' || cast(nullif(used.concept_id, 0) as string)
        ) as event,
        {{ clean_name('standard.concept_name') }} as description,
        standard.concept_code as code,
        {{ standard_code_system('standard.vocabulary_id') }} as code_system,
        coalesce(source.concept_code, used.code) as source_code,
        {{ standard_code_system('source.vocabulary_id') }} as source_code_system,
        nullif(used.concept_id, 0) as concept_id,
        used.n_records
    from used
    left join concepts as standard on used.concept_id = standard.concept_id
    left join concepts as source on used.source_concept_id = source.concept_id
    where used.concept_id is not null
),

codes as (
    select * from plain_codes
    union all
    select * from omop_codes
)

select
    code_key,
    {% for column in [
        'event', 'description', 'code', 'code_system', 'source_code', 'source_code_system',
        'concept_id'
    ] %}
        min({{ column }}) as {{ column }},
    {% endfor %}
    if(min(event) is null, null, {{ concept_key(records_dataset(), "'event'", 'min(event)') }})
        as event_key,
    cast(sum(n_records) as bigint) as n_rows,
    -- Two OMOP concepts with the same name are one event, which goes by the first one's code.
    min(event) is not null
    and row_number() over (partition by min(event) order by min(concept_id), code_key) = 1
        as is_usual
from codes
group by code_key
