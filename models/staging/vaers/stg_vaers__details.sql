{%- set report = {'dataset': "'vaers'", 'report_key': '-vaers_id'} -%}

{%- set vaccine = dict(report, name='vax_name', role="'PS'", route='vax_route') -%}

{#- A follow-up often gives as unknown a vaccine that another version of the report names. -#}
{%- set is_vague -%}
    (upper(vax_name) like '%(UNKNOWN)%' or upper(vax_name) like '%(NO BRAND NAME)%')
{%- endset -%}
{%- set vaccines -%}
    select vax.* from {{ source('vaers', 'vax') }} as vax
    left join (
        select distinct one.vaers_id, one.vax_name
        from (select * from {{ source('vaers', 'vax') }} where {{ is_vague }}) as one
        inner join (
            select *, {{ is_vague }} as is_vague from {{ source('vaers', 'vax') }}
            where vax_type != 'UNK' and report_order is not null
        ) as other on one.vaers_id = other.vaers_id
        where one.report_order != other.report_order
            and (one.vax_type = 'UNK' or (one.vax_type = other.vax_type and not other.is_vague))
    ) as vague on vax.vaers_id = vague.vaers_id and vax.vax_name = vague.vax_name
    where vague.vaers_id is null
{%- endset -%}

with given as (
    select
        vaers_id as given_id,
        min_by(vax_date, coalesce(report_order, 1)) as vax_date
    from {{ source('vaers', 'data') }}
    where vax_date is not null
    group by vaers_id
)

select {{ detail('drug', **vaccine) }}
from ({{ vaccines }}) as vaccines

union all

select
    {{ detail(
        'drug use',
        start_date='given.vax_date',
        is_start_exact='true',
        maker='vax_manu',
        lot='vax_lot',
        dose_number="replace(vax_dose_series, '.0', '')",
        **vaccine
    ) }}
from ({{ vaccines }}) as vaccines
left join given on vaccines.vaers_id = given.given_id

union all

select
    {{ detail('class', name='vax_name', covariate="'vaccine type'", value='vax_type', **report) }}
from ({{ vaccines }}) as vaccines

union all

select {{ detail('narrative', value='symptom_text', **report) }}
from {{ source('vaers', 'data') }}
where symptom_text is not null

{% for position in range(1, 6) %}
    union all

    select {{ detail('event', name='symptom' ~ position, **report) }}
    from {{ source('vaers', 'symptoms') }}
    where symptom{{ position }} is not null
{% endfor %}
