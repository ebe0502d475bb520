{#- Each OMOP table of events, with the start of its columns' names, and its date. -#}
{%- set domains = [
    ('condition_occurrence', 'condition', 'condition_start_date'),
    ('observation', 'observation', 'observation_date'),
    ('device_exposure', 'device', 'device_exposure_start_date')
] -%}

select
    'events' as record_table,
    cast(null as string) as record_id,
    {{ hash_key(['patient_id']) }} as patient_key,
    {{ hash_key(['code', 'code_system']) }} as code_key,
    code,
    code_system,
    description,
    cast(null as bigint) as concept_id,
    cast(null as bigint) as source_concept_id,
    date as event_date,
    visit_id
from {{ source('ehr', 'events') }}

{% for table, prefix, date in domains %}
    union all

    select
        '{{ table }}' as record_table,
        {{ table }}_id as record_id,
        {{ hash_key(['person_id']) }} as patient_key,
        {{ hash_key([
            prefix ~ '_concept_id', prefix ~ '_source_concept_id', prefix ~ '_source_value'
        ]) }} as code_key,
        {{ prefix }}_source_value as code,
        null as code_system,
        null as description,
        {{ prefix }}_concept_id as concept_id,
        {{ prefix }}_source_concept_id as source_concept_id,
        {{ date }} as event_date,
        visit_occurrence_id as visit_id
    from {{ source('omop', table) }}
{% endfor %}

union all

select
    'death' as record_table,
    null as record_id,
    {{ hash_key(['patient_id']) }} as patient_key,
    {{ hash_key(["'death'"]) }} as code_key,
    'death' as code,
    'death' as code_system,
    'death' as description,
    null as concept_id,
    null as source_concept_id,
    min(death_date) as event_date,
    null as visit_id
from (
    select
        patient_id,
        death_date
    from {{ source('ehr', 'patients') }}
    union all
    select
        person_id as patient_id,
        death_date
    from {{ source('omop', 'death') }}
) as deaths
where death_date is not null
group by patient_id
