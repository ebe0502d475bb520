{#- Each is a sign that a drug caused a bleed, as a condition on a note's sentences. -#}
{%- set patterns = {
    'bleeding in any context': 'true',
    'bleeding twice or more': 'sum(n_bleeds) >= 2',
    'bleeding with a stated cause': 'max(has_caused_bleed)',
    'bleeding and a drug known to cause it': 'max(n_bleeds > 0) and max(has_classed_drug)',
    'bleeding and a drug known to cause it in one sentence':
        'max(n_bleeds > 0 and has_classed_drug)',
    'bleeding and an antithrombotic': 'max(n_bleeds > 0) and max(has_antithrombotic)'
} -%}

with

judged as ({{ judged_bleeds() }}),

-- A prescription counts as a mention that stands in no sentence.
mentions as (
    select
        note_id,
        concept,
        kind,
        drug_class,
        bleeding_site,
        has_stated_cause,
        sentence_start,
        {{ is_current('context') }} as is_current,
        if({{ is_current('context') }}, '', ' (' || context || ')') as suffix
    from {{ ref('int_note_mentions') }}

    union all

    select
        note_id,
        drug as concept,
        'drug' as kind,
        drug_class,
        null as bleeding_site,
        false as has_stated_cause,
        -1 as sentence_start,
        true as is_current,
        '' as suffix
    from {{ ref('int_note_drugs') }}
    where source = 'prescription'
),

sentences as (
    select
        note_id,
        sentence_start,
        count(*) filter (where is_current and kind = 'bleeding') as n_bleeds,
        max(is_current and kind = 'bleeding' and has_stated_cause) as has_caused_bleed,
        max(is_current and drug_class is not null) as has_classed_drug,
        max(is_current and {{ is_antithrombotic('drug_class') }}) as has_antithrombotic
    from mentions
    where note_id in (
            select bleeds.note_id from mentions as bleeds
            where bleeds.kind = 'bleeding'
        )
    group by note_id, sentence_start
),

features as (
    {% for name, condition in feature_definitions() %}
        select
            note_id,
            {{ name }} || suffix as feature
        from mentions
        where {{ condition }}
        union all
    {% endfor %}

    {% for name, condition in patterns.items() %}
        select
            note_id,
            'pattern: {{ name }}' as feature
        from sentences
        group by note_id
        having {{ condition }}
        union all
    {% endfor %}

    select
        note_id,
        if(is_major, 'pattern: meets the rule, and is major', 'pattern: meets the rule') as feature
    from judged
    where meets_rule
),

lists as (
    select
        note_id,
        array_sort(array_agg(distinct feature)) as features
    from features
    group by note_id
)

select
    notes.note_id,
    lists.features,
    coalesce(judged.meets_rule, false) as meets_rule,
    coalesce(judged.rule_score, 0) as rule_score,
    coalesce(judged.is_major, false) as is_major,
    coalesce(judged.severity_points, 0) as severity_points,
    judged.reasons
from {{ ref('int_notes') }} as notes
left join lists on notes.note_id = lists.note_id
left join judged on notes.note_id = judged.note_id
where notes.selection != 'outside the cohort'
