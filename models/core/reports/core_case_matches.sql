{#-
    Scores pairs of cases after Norén, Orre, Bate and Edwards (2007). A score is a log2 likelihood
    ratio: agreeing on a value earns more the rarer it is, disagreeing costs, and a blank is neutral.
-#}

{{ config(pre_hook="{{ pvmart.save_reused(pvmart.checked_cases()) }}") }}

{#- What it costs to disagree. #}
{%- set details = {'sure_date': 12, 'whole_age': 16, 'sex': 16, 'country': 10} %}
{#- A few cases cannot show what is rare, so some typical ones are added, with this many values. #}
{%- set n_typical = 200 %}
{%- set n_values = {'sure_date': 1000, 'whole_age': 50, 'sex': 2, 'country': 4, 'term': 20} %}
{%- set patient = ['sure_date', 'whole_age', 'sex'] %}
{#- A copy that lacks one term still shares one of the first four. The rest find looser copies. #}
{%- set blocks = [
    ['drug_set', 'first_event'], ['drug_set', 'last_event'],
    ['event_set', 'first_drug'], ['event_set', 'last_drug'],
    ['first_drug', 'last_drug', 'first_event', 'last_event'],
    patient + ['first_drug'], patient + ['last_drug'], patient + ['first_event'],
] %}
{%- set max_block_size, min_terms = 20, 5 %}
{%- set ceiling = 'threshold + 2' %}
{%- set sides = ['drug', 'event'] %}

with

cases as (
    select
        dataset,
        report_key,
        coalesce(received_date, date '9999-12-31') as arrival,
        age,
        floor(age) as whole_age,
        sex,
        country,
        -- The 1st is often a month's stand-in for an unknown day.
        case when event_date_precision = 'day' and day(event_date) > 1 then event_date end
            as sure_date,
        {% for side in sides %}
            {{ side }}_set,
            first_{{ side }},
            last_{{ side }},
            n_{{ side }}s,
        {% endfor %}
        n_drugs + n_events
        {% for column in ['event_date', 'age', 'sex', 'country'] %}
            + case when {{ column }} is null then 0 else 1 end
        {% endfor %} as completeness
    from {{ reused(checked_cases()) }} as checked
    where exclusion is null
),

-- With 1 case in 50 a copy, this is the score at which 19 pairs in 20 are true.
datasets as (
    select
        dataset,
        (count(*) + {{ n_typical }}) * 1e0 as n_cases,
        log2(count(*) + {{ n_typical }}) + 9 as threshold
    from cases
    group by dataset
),

-- Of FAERS cases that agree on everything, the first to arrive is the one that counts.
firsts as (
    select
        report_key,
        first_value(report_key) over (
            partition by sure_date, age, sex, country, drug_set, event_set
            order by arrival, report_key
        ) as other_key
    from cases
    where dataset = 'faers'
        and sure_date is not null and age is not null
        and sex is not null and country is not null
),

exact_pairs as (
    select * from firsts
    where report_key != other_key
),

-- Shorter reports cannot be told from another patient's.
long_cases as (
    select * from cases
    where n_drugs + n_events >= {{ min_terms }}
        and report_key not in (select exact_pairs.report_key from exact_pairs)
),

members as (
    select
        long_cases.report_key,
        case
            {% for columns in blocks %}
                when
                    numbers.n = {{ loop.index }}
                    and {{ columns | join(' is not null and ') }} is not null
                    then {{ hash_key([loop.index | string] + columns) }}
            {% endfor %}
        end as block_key
    from long_cases
    cross join ({{ whole_numbers(1, blocks | length) }}) as numbers
),

small_blocks as (
    select * from members
    where block_key in (
            select shared.block_key from members as shared
            where shared.block_key is not null
            group by shared.block_key
            having count(*) between 2 and {{ max_block_size }}
        )
),

candidates as (
    select distinct
        one.report_key,
        other.report_key as other_key,
        false as is_exact
    from small_blocks as one
    inner join small_blocks as other
        on one.block_key = other.block_key and one.report_key < other.report_key
    union all
    select
        report_key,
        other_key,
        true as is_exact
    from exact_pairs
),

-- Of two cases the more complete is kept, and then the first to arrive.
compared as (
    select
        one.dataset,
        candidates.*,
        candidates.is_exact
        or other.completeness > one.completeness
        or (other.completeness = one.completeness and other.arrival < one.arrival) as is_other_kept,
        {% for column in details %}
            one.{{ column }},
            one.{{ column }} = other.{{ column }} as same_{{ column }},
        {% endfor %}
        {% for side in sides %}
            one.{{ side }}_set,
            other.{{ side }}_set as other_{{ side }}_set,
            one.n_{{ side }}s + other.n_{{ side }}s as n_{{ side }}s,
        {% endfor %}
        abs(one.whole_age - other.whole_age) = 1 and one.age >= 18 as is_age_close
    from candidates
    inner join cases as one on candidates.report_key = one.report_key
    inner join cases as other on candidates.other_key = other.report_key
),

-- Most candidates are plainly different patients, and their terms need no comparing.
pairs as (
    select * from compared
    where coalesce(same_sex, true)
        and (coalesce(same_whole_age, true) or is_age_close)
),

pair_cases as (
    select
        pairs.dataset,
        pairs.report_key,
        pairs.other_key,
        if(numbers.n = 1, pairs.report_key, pairs.other_key) as either_key
    from pairs
    cross join ({{ whole_numbers(1, 2) }}) as numbers
),

{% for side in sides %}
    {{ side }}_counts as (
        select
            {{ side }}_key,
            count(*) + {{ n_typical / n_values.term }} as n_with
        from {{ ref('core_case_' ~ side ~ 's') }}
        group by {{ side }}_key
    ),

    -- As a join, the engine could pair up all reports of a term before it looked at `pairs`.
    {{ side }}s_on_both as (
        select
            pair_cases.dataset,
            pair_cases.report_key,
            pair_cases.other_key,
            terms.{{ side }}_key
        from pair_cases
        inner join {{ ref('core_case_' ~ side ~ 's') }} as terms
            on pair_cases.either_key = terms.report_key
        group by
            pair_cases.dataset, pair_cases.report_key, pair_cases.other_key, terms.{{ side }}_key
        having count(*) = 2
    ),

    shared_{{ side }}s as (
        select
            terms.report_key,
            terms.other_key,
            count(*) as n_shared,
            -- Summed as whole numbers, so that the order of the rows changes nothing.
            sum(round(1000 * log2(datasets.n_cases / counts.n_with))) / 1000 as weight
        from {{ side }}s_on_both as terms
        inner join {{ side }}_counts as counts on terms.{{ side }}_key = counts.{{ side }}_key
        inner join datasets on terms.dataset = datasets.dataset
        group by terms.report_key, terms.other_key
    ),
{% endfor %}

{#- Terms that usually come together, as in a regimen or a lawsuit, earn only as a set. #}
{% set sets = {'drug': 'drug_set', 'event': 'event_set', 'term': 'drug_set, event_set'} %}
{% for name, columns in sets.items() %}
    common_{{ name }}_sets as (
        select
            {{ columns }},
            count(*) - 2 as n_others
        from long_cases
        group by {{ columns }}
        having count(*) > 2
    ),
{% endfor %}

{% for column in details %}
    {{ column }}_weights as (
        select
            dataset,
            {{ column }},
            log2(sum(count(*)) over (partition by dataset) + {{ n_typical }})
            - log2(count(*) + {{ n_typical / n_values[column] }}) as weight
        from cases
        where {{ column }} is not null
        group by dataset, {{ column }}
    ),
{% endfor %}

weighed as (
    select
        pairs.*,
        datasets.n_cases,
        datasets.threshold,
        {% for side in sides %}
            shared_{{ side }}s.n_shared as n_shared_{{ side }}s,
            pairs.n_{{ side }}s - 2 * shared_{{ side }}s.n_shared as n_unshared_{{ side }}s,
            -log2(
                power(2, -least(shared_{{ side }}s.weight, 200))
                + coalesce(greatest(one_{{ side }}.n_others, other_{{ side }}.n_others), 0)
                / datasets.n_cases
            ) as {{ side }}_weight,
        {% endfor %}
        greatest(coalesce(one_term.n_others, 0), coalesce(other_term.n_others, 0)) as n_alike,
        {% for column, cost in details.items() %}
            case
                when pairs.same_{{ column }} then {{ column }}_weights.weight
                {{ 'when pairs.is_age_close then -4' if column == 'whole_age' }}
                when not pairs.same_{{ column }} then -{{ cost }}
                else 0
            end {{ '+' if not loop.last }}
        {% endfor %} as detail_weight
    from pairs
    inner join datasets on pairs.dataset = datasets.dataset
    {% for side in sides %}
        inner join shared_{{ side }}s
            on {{ same_columns('pairs', 'shared_' ~ side ~ 's', ['report_key', 'other_key']) }}
    {% endfor %}
    {% for name, columns in sets.items() %}
        {% for case, prefix in [('one', ''), ('other', 'other_')] %}
            left join common_{{ name }}_sets as {{ case }}_{{ name }}
                on {{ has_set(case ~ '_' ~ name, prefix, columns.split(', ')) }}
        {% endfor %}
    {% endfor %}
    {% for column in details %}
        left join {{ column }}_weights
            on {{ same_columns('pairs', column ~ '_weights', ['dataset', column]) }}
    {% endfor %}
),

-- However long two reports are, their terms cannot outweigh a sign that the patients differ.
scored as (
    select
        *,
        round(detail_weight + least(
            0.85e0 * (drug_weight + event_weight) - 3 * (n_unshared_drugs + n_unshared_events),
            {{ ceiling }},
            case when n_alike > 0 then log2(n_cases / n_alike) else {{ ceiling }} end
        ), 2) as score
    from weighed
),

matches as (
    select
        dataset,
        case when is_other_kept then report_key else other_key end as report_key,
        case when is_other_kept then other_key else report_key end as other_key,
        score,
        is_exact,
        same_sure_date as same_event_date,
        same_whole_age as same_age,
        same_sex,
        same_country,
        n_shared_drugs,
        n_shared_events,
        n_unshared_drugs + n_unshared_events as n_unshared_terms
    from scored
    where is_exact or score >= threshold
)

select
    *,
    {{ var('drop_duplicates') | as_bool | lower }}
    and (is_exact or {{ drops_near_duplicates('dataset') }}) as is_excluded
from matches
