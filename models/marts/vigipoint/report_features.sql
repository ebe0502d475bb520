{{ config(materialized='revertible_view') }}

-- The macros that are stored with this view read these too.
-- depends_on: {{ ref('core_concept_aliases') }} {{ ref('int_gamma_quantiles') }}

-- depends_on: {{ ref('core_case_drug_uses') }} {{ ref('everyday_terms') }}
select
    features.dataset,
    reports.report_id,
    features.covariate,
    features.value
from {{ ref('int_report_features') }} as report_features
inner join {{ ref('int_features') }} as features
    on report_features.feature_key = features.feature_key
inner join {{ ref('core_cases') }} as reports on report_features.report_key = reports.report_key
