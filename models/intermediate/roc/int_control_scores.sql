{%- set columns = roc_methods() -%}
{%- for method in signal_methods() -%}
    {%- do columns.append('is_' ~ method ~ '_signal') -%}
{%- endfor -%}

with

drugs as (select ingredient from {{ ref('int_control_definitions') }}),

groups_named as (
    select event from {{ ref('int_control_events') }}
    where event_level != 'reported'
),

{% for name, single, grouped in [
    ('between_drugs', 'signals', 'group_signals'),
    ('within_patients', 'self_controlled_signals', 'self_controlled_group_signals')
] %}
    {% set own = [] %}
    {% for column in columns if ('ic_delta' in column) == (name == 'within_patients') %}
        {% do own.append(column) %}
    {% endfor %}
    {{ name }} as (
        select
            dataset,
            drug,
            'reported' as event_level,
            event,
            {{ own | join(', ') }}
        from {{ ref(single) }}
        where drug in (select drugs.ingredient from drugs)

        union all

        select
            dataset,
            drug,
            event_level,
            event,
            {{ own | join(', ') }}
        from {{ ref(grouped) }}
        where drug_level = 'reported' and drug in (select drugs.ingredient from drugs)
            and event in (select groups_named.event from groups_named)
    ){{ ',' if not loop.last }}
{% endfor %}

select
    between_drugs.*,
    within_patients.ic_delta_lower,
    within_patients.is_ic_delta_signal
from between_drugs
left join within_patients
    on between_drugs.dataset = within_patients.dataset
    and between_drugs.drug = within_patients.drug
    and between_drugs.event_level = within_patients.event_level
    and between_drugs.event = within_patients.event
