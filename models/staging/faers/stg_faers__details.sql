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

select {{ detail('drug', **drug) }}
from {{ source('faers', 'drug') }} as drug

union all

select
    {{ detail(
        'drug use',
        start_date='ther.start_dt',
        is_start_exact=unpadded_precision('ther.start_dt') ~ " = 'day'",
        dechallenge="case when upper(drug.dechal) in ('Y', 'N') then upper(drug.dechal) end",
        rechallenge="case when upper(drug.rechal) in ('Y', 'N') then upper(drug.rechal) end",
        indication='indi.indi_pt',
        dose="coalesce(drug.dose_amt || ' ' || drug.dose_unit, drug.dose_vbm)",
        form='drug.dose_form',
        lot='drug.lot_num',
        **drug
    ) }}
from {{ source('faers', 'drug') }} as drug
{% for table in ['ther', 'indi'] %}
    left join {{ source('faers', table) }} as {{ table }}
        on {{ same_columns('drug', table, ['primaryid', 'quarter_number', 'drug_seq']) }}
{% endfor %}
left join {{ padded_quarters() }} as padded on drug.quarter_number = padded.quarter_number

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
