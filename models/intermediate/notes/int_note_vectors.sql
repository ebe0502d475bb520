{#- Each is a sign that a drug caused a bleed, as a condition on a note's sentences. -#}
{%- set patterns = {
    'bleeding in any context': 'max(has_any_bleeding)',
    'bleeding twice or more': 'sum(n_bleeds) >= 2',
    'bleeding is a fifth of the findings':
        'sum(n_bleeds) > 0 and 5 * sum(n_bleeds) >= sum(n_findings)',
    'bleeding in the first sentence': 'max(n_bleeds > 0 and sentence_start = 0)',
    'bleeding with a stated cause': 'max(has_caused_bleed)',
    'bleeding and any drug in one sentence': 'max(n_bleeds > 0 and has_drug)',
    'bleeding, its cause and any drug in one sentence': 'max(has_caused_bleed and has_drug)',
    'bleeding attributed to the drug beside it': 'max(has_attributed_bleed)',
    'bleeding, and nothing else attributed to a drug':
        'max(n_bleeds > 0) and not max(has_attributed_finding)',
    'bleeding and a drug known to cause it': 'max(n_bleeds > 0) and max(has_classed_drug)',
    'bleeding and a drug known to cause it in one sentence':
        'max(n_bleeds > 0 and has_classed_drug)',
    'bleeding and an antithrombotic': 'max(n_bleeds > 0) and max(has_antithrombotic)'
} -%}

with

mentions as (
    select
        *,
        {{ is_current('context') }} as is_current,
        if({{ is_current('context') }}, '', ' (' || context || ')') as suffix
    from {{ ref('int_note_mentions') }}
),

bleeding_notes as (
    select distinct note_id from mentions
    where kind = 'bleeding'
),

-- As in `warfarin-induced hemorrhage` and `bleeding due to aspirin`.
neighbours as (
    select
        mentions.*,
        mentions.has_stated_cause and coalesce(
            lag(if(mentions.kind = 'drug', mentions.end_offset, null)) over in_order
            >= mentions.start_offset - 30
            or lead(if(mentions.kind = 'drug', mentions.start_offset, null)) over in_order
            <= mentions.end_offset + 40,
            false
        ) as is_attributed
    from mentions
    inner join bleeding_notes on mentions.note_id = bleeding_notes.note_id
    window in_order as (
        partition by mentions.note_id, mentions.sentence_start
        order by mentions.start_offset, mentions.concept
    )
),

sentences as (
    select
        note_id,
        sentence_start,
        max(kind = 'bleeding') as has_any_bleeding,
        count(*) filter (where is_current and kind = 'bleeding') as n_bleeds,
        count(*) filter (where is_current and kind != 'drug') as n_findings,
        max(is_current and kind = 'bleeding' and has_stated_cause) as has_caused_bleed,
        max(is_current and kind = 'bleeding' and is_attributed) as has_attributed_bleed,
        max(is_current and kind = 'finding' and is_attributed) as has_attributed_finding,
        max(is_current and kind = 'drug') as has_drug,
        max(is_current and drug_class is not null) as has_classed_drug,
        max(is_current and {{ is_antithrombotic('drug_class') }}) as has_antithrombotic
    from neighbours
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
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

lists as (
    select
        note_id,
        array_agg(distinct feature) as features
    from features
    group by note_id
),

-- The rule: current, affirmed bleeding in a patient who takes an antithrombotic.
meeting_rule as (
    select note_id from mentions
    where kind = 'bleeding' and is_current
    intersect
    select note_id from {{ ref('int_note_drugs') }}
    where is_antithrombotic
)

select
    notes.note_id,
    lists.features,
    meeting_rule.note_id is not null as meets_rule
from {{ ref('int_notes') }} as notes
left join lists on notes.note_id = lists.note_id
left join meeting_rule on notes.note_id = meeting_rule.note_id
where notes.selection != 'outside the cohort'
