{# One row per set of drugs or events. #}
{% macro labelled_sets(side) -%}
    select distinct sets.dataset, sets.level, sets.name, sets.label, sets.set_key
    from {{ ref('int_name_sets') }} as sets
    where sets.side = '{{ side }}'
{%- endmacro %}


{#
    Each row of `requests` in each dataset that has its `asked_drug`, with `drug` and `drug_key`.
    A name that the dataset lacks is looked up in `aliases`, which has `name` and `ingredient`.
#}
{% macro find_drugs(requests, aliases) -%}
    select requests.*, sets.dataset, sets.label as drug, sets.set_key as drug_key
    from {{ requests }} as requests
    cross join (select false as is_alias union all select true as is_alias) as ways
    left join {{ aliases }} as aliases on requests.asked_drug = aliases.name
    inner join ({{ pvmart.labelled_sets('drug') }}) as sets
        on if(ways.is_alias, aliases.ingredient, requests.asked_drug) = sets.label
    qualify ways.is_alias = min(ways.is_alias) over (partition by requests.asked_drug, sets.dataset)
{%- endmacro %}


{# The rows of `find_drugs` whose dataset has their `asked_event`, as `pairs`. #}
{% macro find_pairs(found_drugs) -%}
    select distinct
        found.dataset,
        found.drug,
        sets.label as event,
        found.drug_key,
        sets.set_key as event_key
    from {{ found_drugs }} as found
    inner join ({{ pvmart.labelled_sets('event') }}) as sets
        on found.dataset = sets.dataset and found.asked_event = sets.label
{%- endmacro %}


{# Each of `pairs` with every group of drugs, yours or shipped, that its drug belongs to. #}
{% macro with_own_groups(pairs) -%}
    select asked.*, sets.label as comparator
    from {{ pairs }} as asked
    inner join {{ ref('int_name_sets') }} as sets on asked.drug_key = sets.item_key
    where sets.side = 'drug' and sets.level = 'group'
{%- endmacro %}


{# As `pairs`, the `n` strongest signals for reported terms in each `partition` of `scores`. #}
{% macro strongest_signals(scores, partition, n) -%}
    select sets.dataset, sets.label as drug, events.label as event, scores.drug_key, scores.event_key
    from {{ scores }} as scores
    inner join ({{ pvmart.labelled_sets('drug') }}) as sets on scores.drug_key = sets.set_key
    inner join ({{ pvmart.labelled_sets('event') }}) as events on scores.event_key = events.set_key
    where scores.ic_adjusted_lower > {{ var('ic_threshold') | float }} and events.level = 'reported'
    qualify row_number() over (
        partition by {{ partition }} order by scores.ic_adjusted_lower desc, sets.label, events.label
    ) <= {{ n | int }}
{%- endmacro %}
