{%- set drug = {
    'dataset': "'faers'",
    'report_key': faers_report_key('drug'),
    'name': 'coalesce(drug.drugname, drug.prod_ai)',
    'substances': 'drug.prod_ai',
    'route': 'drug.route',
    'role': 'upper(drug.role_cod)'
} -%}

{%- set report_source -%}
    case upper(rpsr.rpsr_cod)
        when 'SDY' then 'study'
        when 'LIT' then 'literature'
        when 'FGN' then 'foreign'
        when 'CSM' then 'consumer'
        when 'HP' then 'health professional'
        when 'UF' then 'user facility'
        when 'CR' then 'company representative'
        when 'DT' then 'distributor'
        when 'OTH' then 'other'
        else upper(rpsr.rpsr_cod)
    end
{%- endset -%}

with

-- Each of these is held in memory for its join, so they have no text.
ther as (
    select
        {{ faers_report_key('courses') }} as report_key,
        courses.drug_seq,
        courses.start_dt,
        {{ unpadded_precision('courses.start_dt') }} = 'day' as is_start_exact
    from {{ source('faers', 'ther') }} as courses
    left join {{ padded_quarters() }} as padded on courses.quarter_number = padded.quarter_number
),

indi as (
    select
        {{ faers_report_key('given') }} as report_key,
        given.drug_seq,
        {{ hash_key(["'faers'", 'given.indi_pt']) }} as indication_id
    from {{ source('faers', 'indi') }} as given
)

select {{ detail('drug', **drug) }}
from {{ source('faers', 'drug') }} as drug

union all

select
    {{ detail(
        'drug use',
        start_date='ther.start_dt',
        is_start_exact='ther.is_start_exact',
        dechallenge="case when upper(drug.dechal) in ('Y', 'N') then upper(drug.dechal) end",
        rechallenge="case when upper(drug.rechal) in ('Y', 'N') then upper(drug.rechal) end",
        indication_id='indi.indication_id',
        dose="coalesce(drug.dose_amt || ' ' || drug.dose_unit, drug.dose_vbm)",
        form='drug.dose_form',
        lot='drug.lot_num',
        **drug
    ) }}
from {{ source('faers', 'drug') }} as drug
{% for table in ['ther', 'indi'] %}
    left join {{ table }}
        on {{ faers_report_key('drug') }} = {{ table }}.report_key
        and drug.drug_seq = {{ table }}.drug_seq
{% endfor %}

union all

{{ indication_details("'faers'", 'indi_pt', source('faers', 'indi')) }}

union all

select {{ detail('event', dataset="'faers'", report_key=faers_report_key('reac'), name='reac.pt') }}
from {{ source('faers', 'reac') }} as reac

union all

select
    {{ detail(
        'attribute',
        dataset="'faers'",
        report_key=faers_report_key('rpsr'),
        covariate="'report_source'",
        value=report_source
    ) }}
from {{ source('faers', 'rpsr') }} as rpsr
