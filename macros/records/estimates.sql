{# The studies of health records, as methods of `estimates`. Unsound results are left out. #}

{% macro cohort_estimates() -%}
    (select * from {{ ref('int_cohort_ratios') }} where is_preferred)
{%- endmacro %}

{% macro case_series_estimates() -%}
    (select * from {{ ref('int_case_series_fits') }} where withheld_because is null)
{%- endmacro %}

{# ROC can judge the cohort study only on the known effects of a drug that has a comparator. #}
{% macro has_cohort() -%}
    concat(dataset, ' ', coalesce(drug, '')) in (
        select concat(ratios.dataset, ' ', ratios.drug) from {{ pvmart.cohort_estimates() }} as ratios
    )
{%- endmacro %}

{# And the case series only on reference pairs, since it does not score a drug's every event. #}
{% macro has_case_series() -%}
    drug is null and dataset in (select fits.dataset from {{ pvmart.case_series_estimates() }} as fits)
{%- endmacro %}
