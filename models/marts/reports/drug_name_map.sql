with

-- Spellings that differ only in case or spacing are one row of the result.
mappings as (
    select
        *,
        {{ hash_key(['dataset', 'name', 'ingredient', 'source']) }} as mapping_key
    from {{ ref('core_drug_names') }}
),

windows as ({{ ehr_datasets() }}),

counted as {{ counted_reports() }},

-- In health records, a report is a patient who was prescribed the drug.
mentions as (
    select
        spelling_key,
        report_key
    from ({{ source_details('drug', with_strays=true) }}) as details
    where report_key in (select counted.report_key from counted)
    union all
    select
        spelling_key,
        patient_key as report_key
    from {{ ref('core_prescriptions') }}
),

usage as (
    select
        mappings.mapping_key,
        count(distinct mentions.report_key) as n_reports
    from mentions
    inner join mappings on mentions.spelling_key = mappings.spelling_key
    group by mappings.mapping_key
)

-- OMOP names a drug by its ingredient, so one name there can have several routes.
select
    coalesce(windows.dataset, mappings.dataset) as dataset,
    mappings.name,
    mappings.ingredient,
    mappings.source,
    min(mappings.certainty) as certainty,
    {% for column in ['product', 'route'] %}
        nullif({{ agreed_value("coalesce(mappings.%s, '')" | format(column)) }}, '')
            as {{ column }},
    {% endfor %}
    coalesce(min(usage.n_reports), 0) as n_reports
from mappings
left join usage on mappings.mapping_key = usage.mapping_key
left join windows on mappings.dataset = {{ records_dataset() }}
group by all
