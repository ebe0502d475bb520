{# A concept is a drug, an event, or a set of either, in one dataset. #}

{# Health records have one set of concepts, under this dataset, for all of their windows. #}
{% macro records_dataset() -%}
    'ehr_records'
{%- endmacro %}

{% macro spelling_key(dataset, name, substances='cast(null as string)') -%}
    {{ pvmart.hash_key([dataset, name, substances]) }}
{%- endmacro %}

{# Arguments are SQL. A single drug or event has the level `reported`. #}
{% macro concept_key(dataset, side, name, level="'reported'") -%}
    {{ pvmart.hash_key([dataset, side, level, name]) }}
{%- endmacro %}

{# Levels of grouping. When two concepts share a name, the one from the earlier level keeps it. #}
{% macro concept_levels() -%}
    {{ return([
        'group', 'reported', 'vaccine type', 'atc4', 'atc3', 'atc2', 'atc1', 'epc',
        'hlt', 'hlgt', 'soc', 'smq', 'smq broad'
    ]) }}
{%- endmacro %}

{% macro level_rank(level) -%}
    case {{ level }}
        {%- for name in pvmart.concept_levels() %} when '{{ name }}' then {{ loop.index }}{% endfor %}
        else {{ pvmart.concept_levels() | length + 1 }} end
{%- endmacro %}

{% macro is_scored_level(level) -%}
    {%- set allowed = pvmart.concept_levels() | reject('eq', 'reported') | list -%}
    {{ level }} in ('reported'
        {%- for name in pvmart.checked_list('group_levels', allowed) %}, '{{ name }}'{% endfor -%}
    )
{%- endmacro %}

{# One row per spelling of a drug and ingredient, with its key. #}
{% macro spelled_drugs() -%}
    (
        select spelling_key, {{ pvmart.concept_key('dataset', "'drug'", 'ingredient') }} as drug_key
        from {{ ref('core_drug_names') }}
    )
{%- endmacro %}

{# One row per concept of `side` whose key is in `asked` as SIDE_key, and member. #}
{% macro members_of(asked, side) -%}
    select members.concept_key, members.member_key, members.n_needed, members.product, members.route
    from {{ ref('core_concept_members') }} as members
    where members.concept_key in (select asked.{{ side }}_key from {{ asked }} as asked)
{%- endmacro %}

{# One row per such concept and case that has it: any member of a group, or all of a combination. #}
{% macro cases_with(asked, side, condition='true') -%}
    select members.concept_key as {{ side }}_key, items.report_key
    from {{ ref('core_case_' ~ side ~ 's') }} as items
    inner join ({{ pvmart.members_of(asked, side) }} and members.level != 'product') as members
        on items.{{ side }}_key = members.member_key
    where {{ condition }}
    group by members.concept_key, items.report_key
    having count(*) >= min(members.n_needed)
    {%- if side == 'drug' %}
    union all
    {{ pvmart.narrowed_cases(asked, condition) }}
    {%- endif %}
{%- endmacro %}

{# The names, levels and description of a pair, from the concepts `drugs` and `events`. #}
{% macro name_columns() -%}
    drugs.name as drug,
    events.name as event,
    drugs.level as drug_level,
    events.level as event_level,
    events.description
{%- endmacro %}

{# The rows of `scores`, after those columns. #}
{% macro with_names(scores, concepts) -%}
    select {{ pvmart.name_columns() }}, scores.*
    from {{ scores }} as scores
    inner join {{ concepts }} as drugs on scores.drug_key = drugs.concept_key and drugs.side = 'drug'
    inner join {{ concepts }} as events
        on scores.event_key = events.concept_key and events.side = 'event'
{%- endmacro %}

{# The dataset under which the concepts of a scored dataset are kept. #}
{% macro concept_dataset(dataset) -%}
    case when left({{ dataset }}, 4) = 'ehr_' then {{ pvmart.records_dataset() }} else {{ dataset }} end
{%- endmacro %}
