{{ config(materialized='view') }}

with

-- Most reports repeat the same details on every row, so this step leaves little to reconcile.
details as (
    select distinct
        dataset,
        report_key,
        report_id,
        received_date,
        received_date_precision,
        age,
        sex,
        country,
        reporter,
        report_type,
        is_serious,
        is_fatal
    from {{ ref('stg_flat__rows') }}
)

select
    dataset,
    report_key,
    report_id,
    min(received_date) as received_date,
    min_by(received_date_precision, received_date) as received_date_precision,
    {{ agreed_value('age') }} as age,
    {{ agreed_value(standard_sex('sex')) }} as sex,
    {{ agreed_value('upper(country)') }} as country,
    if({{ agreed_value('lower(reporter)') }} is null, null, min(reporter)) as reporter,
    if({{ agreed_value('lower(report_type)') }} is null, null, min(report_type)) as report_type,
    bool_or(is_serious) as is_serious,
    bool_or(is_fatal) as is_fatal
from details
group by dataset, report_key, report_id
