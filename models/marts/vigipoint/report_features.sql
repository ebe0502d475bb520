{{ config(materialized='view') }}

select
    features.dataset,
    reports.report_id,
    features.covariate,
    features.value
from {{ ref('int_report_features') }} as report_features
inner join {{ ref('int_features') }} as features on report_features.feature_id = features.feature_id
inner join {{ ref('int_numbered_reports') }} as reports
    on report_features.report_number = reports.report_number
