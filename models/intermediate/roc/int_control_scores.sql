{%- set between_drugs = roc_methods() | reject('eq', 'ic_delta_lower') | list -%}

with

drugs as ({{ control_drugs() }}),

events as (select event_key from {{ ref('int_control_events') }}),

scores as (
    {% for scores in ['int_pair_scores', 'int_group_scores'] %}
        select * from {{ ref(scores) }}
        where drug_key in (select drugs.drug_key from drugs)
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

named as ({{ with_names('scores', ref('core_concepts')) }}),

measured as (
    {{ signal_columns('named', ['dataset', 'drug_key', 'event_key', 'event', 'event_level']) }}
)

select
    measured.dataset,
    measured.drug_key,
    measured.event_key,
    measured.event,
    measured.event_level,
    drugs.ingredient as drug,
    {% for column in between_drugs %}
        measured.{{ column }},
    {% endfor %}
    {% for method in signal_methods() if method != 'ic_delta' %}
        measured.is_{{ method }}_signal,
    {% endfor %}
    own.ic_delta_lower,
    {{ is_ic_delta_signal('own.ic_delta_lower') }} as is_ic_delta_signal
from measured
inner join drugs on measured.dataset = drugs.dataset and measured.drug_key = drugs.drug_key
left join {{ ref('int_self_controlled_scores') }} as own
    on measured.dataset = {{ quote_text(risk_dataset()) }}
    and measured.drug_key = own.drug_key
    and measured.event_key = own.event_key
where measured.event_level = 'reported'
    or measured.event_key in (select events.event_key from events)
