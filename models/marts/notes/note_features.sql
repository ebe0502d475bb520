{%- set patterns = {
    'bleeding in any context': 'max(has_any_bleeding)',
    'bleeding twice or more': 'sum(n_bleeds) >= 2',
    'bleeding four times or more': 'sum(n_bleeds) >= 4',
    'bleeding in the first sentence': 'max(n_bleeds > 0 and sentence_start = 0)',
    'bleeding with a stated cause': 'max(has_caused_bleed)',
    'bleeding and any drug': 'max(n_bleeds > 0) and max(has_drug)',
    'bleeding and any drug in one sentence': 'max(n_bleeds > 0 and has_drug)',
    'bleeding, its cause and any drug in one sentence': 'max(has_caused_bleed and has_drug)',
    'bleeding and an antithrombotic': 'max(n_bleeds > 0) and max(has_antithrombotic)',
    'bleeding and an antithrombotic in one sentence': 'max(n_bleeds > 0 and has_antithrombotic)'
} -%}

with

mentions as (
    select
        *,
        {{ is_current('context') }} as is_current,
        if({{ is_current('context') }}, '', ' (' || context || ')') as suffix
    from {{ ref('note_mentions') }}
),

sentences as (
    select
        note_id,
        sentence_start,
        max(kind = 'bleeding') as has_any_bleeding,
        count(*) filter (where is_current and kind = 'bleeding') as n_bleeds,
        max(is_current and kind = 'bleeding' and has_stated_cause) as has_caused_bleed,
        max(is_current and kind = 'drug') as has_drug,
        max(is_current and {{ is_antithrombotic('drug_class') }}) as has_antithrombotic
    from mentions
    where kind != 'finding'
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
)

select distinct
    note_id,
    feature
from features
