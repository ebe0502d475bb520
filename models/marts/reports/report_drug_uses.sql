{{ config(materialized='revertible_view') }}

select distinct
    cases.dataset,
    cases.report_id,
    drugs.name as drug,
    uses.route,
    uses.dose,
    uses.form,
    uses.indication,
    uses.start_date,
    uses.maker,
    uses.lot,
    uses.dose_number
from {{ ref('core_case_drug_uses') }} as uses
inner join {{ counted_reports() }} as cases on uses.report_key = cases.report_key
inner join {{ ref('core_concepts') }} as drugs on uses.drug_key = drugs.concept_key
where coalesce(
        uses.route, uses.dose, uses.form, uses.indication, cast(uses.start_date as string),
        uses.maker, uses.lot, uses.dose_number
    ) is not null
