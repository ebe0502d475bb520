with

reports as (select * from {{ ref('int_counted_reports') }}),

totals as (
    select
        dataset,
        count(*) as n_total
    from reports
    group by dataset
),

taken as (
    select
        drugs.drug_key,
        count(*) as n_reports
    from {{ ref('int_case_drugs') }} as drugs
    where {{ was_taken('drugs') }} and drugs.report_key in (select reports.report_key from reports)
    group by drugs.drug_key
)

select
    taken.drug_key,
    taken.n_reports,
    totals.n_total
from taken
inner join {{ ref('int_drugs') }} as drugs on taken.drug_key = drugs.drug_key
inner join totals on drugs.dataset = totals.dataset
