{{ config(materialized='revertible_view') }}

with

cases as {{ counted_reports() }},

countries as (select * from {{ ref('countries') }})

select
    cases.dataset,
    cases.report_id,
    cases.case_id,
    cases.received_date,
    cases.received_date_precision,
    cases.year,
    cases.event_date,
    cases.event_date_precision,
    cases.age,
    cases.age_group,
    cases.sex,
    cases.country,
    countries.country_name,
    countries.continent,
    cases.reporter,
    cases.report_type,
    cases.is_serious,
    cases.is_fatal,
    cases.is_life_threatening,
    cases.is_hospitalized,
    cases.is_disabling,
    cases.weight_kg,
    cases.sender,
    cases.literature_reference,
    cases.n_pairs
from cases
left join countries on cases.country = countries.country
