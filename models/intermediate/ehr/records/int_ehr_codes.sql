-- depends_on: {{ ref('int_record_findings') }}
with

concepts as (select * from {{ ref('stg_omop__concepts') }}),

written as (
    select
        events.code_key,
        {{ unless_missing('trim(events.code)') }} as code,
        {{ standard_code_system('events.code_system') }} as code_system,
        {{ clean_name('events.description') }} as description,
        count(*) as n_records
    from {{ ref('stg_ehr__events') }} as events
    group by events.code_key, events.code, events.code_system, events.description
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
        *,
        if(code_system = 'read', rpad(stem, 5, '.'), usual_code) as name
    from ranked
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
        usual_description as description,
        name as code,
        code_system,
        code as source_code,
        code_system as source_code_system,
        cast(null as bigint) as concept_id
    from named
),

used_concepts as (
    select distinct
        code_key,
        concept_id,
        source_concept_id,
        source_value
    from {{ ref('stg_omop__conditions') }}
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
        coalesce(source.concept_code, used.source_value) as source_code,
        {{ standard_code_system('source.vocabulary_id') }} as source_code_system,
        nullif(used.concept_id, 0) as concept_id
    from used_concepts as used
    left join concepts as standard on used.concept_id = standard.concept_id
    left join concepts as source on used.source_concept_id = source.concept_id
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
    if(min(event) is null, null, {{ hash_key(['min(event)']) }}) as event_key
from codes
group by code_key
