{%- set kinds = report_kinds() -%}

with

reports as {{ counted_reports() }},

described as ({{ described_reports('reports') }}),

by_kind as (
    select
        {{ kinds | join(', ') }},
        count(*) as n_reports
    from described
    group by all
),

with_indications as (
    select distinct drugs.dataset
    from {{ ref('core_items') }} as drugs
    where drugs.concept_key in (
            select uses.drug_key from {{ ref('core_case_drug_uses') }} as uses
            where uses.indication is not null
        )
),

by_drug as ({{ count_drugs('reports', 'items.is_counted') }})

select
    by_kind.*,
    with_indications.dataset is not null as has_indications,
    cast(null as bigint) as drug_key,
    cast(null as bigint) as n_suspected
from by_kind
left join with_indications on by_kind.dataset = with_indications.dataset

union all

select
    {% for name in kinds %}
        null as {{ name }},
    {% endfor %}
    n_reports,
    null as has_indications,
    drug_key,
    n_suspected
from by_drug
