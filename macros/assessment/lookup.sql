{# Levels of grouping. When two sets share a name, the one from the earlier level keeps it. #}
{% macro set_levels() -%}
    {{ return([
        'group', 'reported', 'vaccine type', 'atc4', 'atc3', 'atc2', 'atc1',
        'hlt', 'hlgt', 'soc', 'smq', 'smq broad'
    ]) }}
{%- endmacro %}


{# The rows of `sets`, which has side, level and name, with a `label` that tells them apart. #}
{% macro with_labels(sets) -%}
    {%- set rank -%}
        case sets.level
            {%- for level in pvmart.set_levels() %}
                when '{{ level }}' then {{ loop.index }}
            {%- endfor %}
            else {{ pvmart.set_levels() | length + 1 }} end
    {%- endset -%}
    select
        sets.*,
        if(
            {{ rank }} = if(
                defined.group_name is null,
                min({{ rank }}) over (partition by sets.side, sets.name),
                1
            ),
            sets.name,
            sets.name || ' [' || sets.level || ']'
        ) as label
    from {{ sets }} as sets
    left join (select distinct kind, group_name from {{ ref('int_group_members') }}) as defined
        on sets.side = defined.kind and sets.name = defined.group_name
{%- endmacro %}


{# One row per set of drugs or events in a dataset of reports. #}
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


{# As `pairs`, the strongest signals in each `partition` of `scores`, up to the var `limit`. #}
{% macro strongest_signals(scores, partition, limit) -%}
    select
        sets.dataset, sets.label as drug, events.label as event, scores.drug_key, scores.event_key
    from {{ scores }} as scores
    inner join ({{ pvmart.labelled_sets('drug') }}) as sets on scores.drug_key = sets.set_key
    inner join ({{ pvmart.labelled_sets('event') }}) as events on scores.event_key = events.set_key
    where scores.ic_adjusted_lower > {{ var('ic_threshold') | float }} and events.level = 'reported'
    qualify row_number() over (
        partition by {{ partition }}
        order by scores.ic_adjusted_lower desc, sets.label, events.label
    ) <= {{ pvmart.whole_number_var(limit) }}
{%- endmacro %}


{# A watched drug may have no reports yet, so a line that matches nothing does not stop a build. #}
{% macro warn_of_watchlist_problems() %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% for drug, event, problem, nearest in run_query('select * from ' ~ this) %}
            {% do exceptions.warn(
                'Warning: the watchlist has ' ~ drug ~ (' with ' ~ event if event else '')
                ~ ', but ' ~ problem ~ '.'
                ~ (' The nearest name is ' ~ nearest ~ '.' if nearest else '')
            ) %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{# A misspelled member would otherwise leave its reports out of a group without a word. #}
{% macro warn_of_unseen_members() %}
    {% set query %}
        select distinct members.member from {{ pvmart.input_table('groups') }} as members
        left join {{ ref('int_known_names') }} as known
            on members.kind = known.side
            and {{ pvmart.clean_name('members.member') }} = lower(known.name)
        where members.code_system is null and known.name is null
        order by 1
    {% endset %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% set unseen = run_query(query).columns[0].values() %}
        {% if unseen %}
            {% do exceptions.warn(
                'Warning: no dataset has ' ~ unseen | length ~ ' of the members of your groups: '
                ~ unseen[:20] | join('; ') ~ ('; and more' if unseen | length > 20 else '')
                ~ '. Check their spelling.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
