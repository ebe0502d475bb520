with

ingredients as (
    select
        spelling_key,
        {{ hash_key(['dataset', 'ingredient']) }} as drug_key
    from {{ ref('int_drug_ingredients') }}
),

faers_drugs as (
    select
        *,
        {{ hash_key(["'faers'", 'name', 'substances']) }} as spelling_key
    from {{ ref('stg_faers__drugs') }}
    where {{ is_counted_role('role') }}
),

faers_indications as (select * from {{ ref('stg_faers__indications') }}),

flat_indications as (
    select * from {{ ref('stg_flat__extras') }}
    where covariate = 'indication'
),

uses as (
    select
        'faers' as dataset,
        drugs.report_key,
        ingredients.drug_key,
        therapies.start_date,
        therapies.start_date_precision = 'day' as is_start_exact,
        if(drugs.dechallenge in ('Y', 'N'), drugs.dechallenge, null) as dechallenge,
        if(drugs.rechallenge in ('Y', 'N'), drugs.rechallenge, null) as rechallenge,
        indications.term
    from faers_drugs as drugs
    inner join ingredients on drugs.spelling_key = ingredients.spelling_key
    left join {{ ref('stg_faers__therapies') }} as therapies
        on drugs.report_key = therapies.report_key and drugs.drug_seq = therapies.drug_seq
    left join faers_indications as indications
        on drugs.report_key = indications.report_key and drugs.drug_seq = indications.drug_seq

    union all

    select
        'vaers' as dataset,
        cases.report_key,
        drugs.drug_key,
        cases.vaccination_date as start_date,
        true as is_start_exact,
        null as dechallenge,
        null as rechallenge,
        null as term
    from {{ ref('int_vaers_cases') }} as cases
    inner join {{ ref('int_case_drugs') }} as drugs on cases.report_key = drugs.report_key

    union all

    -- A flat file's further columns describe the report, so its indications apply to each drug.
    select
        indications.dataset,
        indications.report_key,
        drugs.drug_key,
        null as start_date,
        null as is_start_exact,
        null as dechallenge,
        null as rechallenge,
        indications.value as term
    from flat_indications as indications
    inner join {{ ref('int_case_drugs') }} as drugs on indications.report_key = drugs.report_key
),

terms as (
    select term from faers_indications
    union
    select value as term from flat_indications
),

cleaned_terms as (
    select
        term,
        {{ clean_name('term') }} as indication
    from terms
),

known_terms as (
    select * from cleaned_terms
    where indication not in (
            'product used for unknown indication', 'drug use for unknown indication'
        )
)

select
    uses.report_key,
    uses.drug_key,
    uses.start_date,
    uses.is_start_exact,
    uses.dechallenge,
    uses.rechallenge,
    known_terms.indication,
    {{ hash_key(['uses.dataset', 'known_terms.indication']) }} as indication_key
from uses
left join known_terms on uses.term = known_terms.term
