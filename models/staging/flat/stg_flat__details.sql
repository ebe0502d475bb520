{%- set report = {'dataset': 'dataset', 'report_key': hash_key(['dataset', 'report_id'])} -%}
{%- set drug = dict(
    report, name='drug', substances='substances', role="coalesce(role, 'PS')", route='route'
) -%}

{#- E2B gives a term as the code of a lowest level term, which stands for its preferred term. -#}
{%- set meddra_names -%}
    (
        select codes.code, min(terms.pt_name) as term
        from (
            select llt_code as code, pt_code from {{ source('vocabularies', 'meddra_llt') }}
            union
            select pt_code as code, pt_code from {{ source('vocabularies', 'meddra_hierarchy') }}
        ) as codes
        inner join {{ source('vocabularies', 'meddra_hierarchy') }} as terms
            on codes.pt_code = terms.pt_code
        group by codes.code
    )
{%- endset -%}

select {{ detail('drug', **drug) }}
from {{ in_latest_version('flat_reports') }} as latest
where latest.drug is not null

union all

select
    {{ detail(
        'drug use',
        start_date='start_date',
        is_start_exact="start_date_precision = 'day'",
        dechallenge='dechallenge',
        rechallenge='rechallenge',
        indication_id=hash_key(['dataset', 'coalesce(meddra.term, indication)']),
        dose='dose',
        form='form',
        lot='lot',
        **drug
    ) }}
from {{ in_latest_version('flat_reports') }} as latest
left join {{ meddra_names }} as meddra on latest.indication = meddra.code
where
    coalesce(latest.version_order, latest.indication, latest.route, latest.dose, latest.form)
    is not null

union all

{{ indication_details(
    'dataset',
    'coalesce(meddra.term, indication)',
    source('reports', 'flat_reports') ~ ' left join ' ~ meddra_names ~ ' as meddra on indication = meddra.code'
) }}

union all

select {{ detail('event', name='coalesce(meddra.term, event)', **report) }}
from {{ in_latest_version('flat_reports') }} as latest
left join {{ meddra_names }} as meddra on latest.event = meddra.code
where latest.event is not null

union all

select {{ detail('attribute', covariate='column_name', value='value', **report) }}
from {{ in_latest_version('flat_reports_extras') }} as latest

union all

select {{ detail('narrative', value='narrative', **report) }}
from {{ in_latest_version('flat_reports') }} as latest
where latest.narrative is not null
