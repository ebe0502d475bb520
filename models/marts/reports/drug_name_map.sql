with

ingredients as (select * from {{ ref('int_drug_ingredients') }}),

mentions as (select * from {{ ref('int_drug_mentions') }}),

counted as (select * from {{ ref('int_counted_reports') }}),

-- Spellings that differ only in case or spacing are one row of the result.
mappings as (
    select
        *,
        {{ hash_key(['dataset', 'name', 'ingredient', 'source']) }} as mapping_key
    from ingredients
),

usage as (
    select
        mappings.mapping_key,
        count(distinct mentions.report_key) as n_reports
    from mentions
    inner join mappings on mentions.spelling_key = mappings.spelling_key
    where mentions.report_key in (select counted.report_key from counted)
    group by mappings.mapping_key
),

prescribed as (select * from {{ ref('int_ehr_drug_ingredients') }}),

-- In health records, a report is a patient who was prescribed the drug.
prescribed_usage as (
    select
        prescribed.name,
        prescribed.ingredient,
        prescribed.source,
        count(distinct prescriptions.patient_key) as n_reports
    from prescribed
    left join {{ ref('int_prescriptions') }} as prescriptions
        on prescribed.spelling_key = prescriptions.spelling_key
    group by prescribed.name, prescribed.ingredient, prescribed.source
),

record_datasets as ({{ ehr_datasets() }})

select distinct
    mappings.dataset,
    mappings.name,
    mappings.ingredient,
    mappings.source,
    coalesce(usage.n_reports, 0) as n_reports
from mappings
left join usage on mappings.mapping_key = usage.mapping_key

union all

select
    record_datasets.dataset,
    prescribed_usage.*
from prescribed_usage
cross join record_datasets
