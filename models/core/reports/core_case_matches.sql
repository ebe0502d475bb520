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
        ) as first_key
    from cases
    where dataset = 'faers'
        and sure_date is not null and age is not null
        and sex is not null and country is not null
),

copies as (
    select * from firsts
    where report_key != first_key
),

blocks as ({{ small_blocks() }}),

-- Of two cases the more complete is kept, and then the first to arrive.
compared as (
    select distinct
        {{ compared_cases(details) }},
        false as is_exact,
        other.completeness > one.completeness
        or (other.completeness = one.completeness and other.arrival < one.arrival) as is_other_kept
    from blocks as one
    inner join blocks as other
        on one.block_key = other.block_key and one.report_key < other.report_key
    union all
    select
        {{ compared_cases(details) }},
        true as is_exact,
        true as is_other_kept
    from copies
    inner join cases as one on copies.report_key = one.report_key
    inner join cases as other on copies.first_key = other.report_key
),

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

detailed as (
    select
        compared.*,
        datasets.n_cases,
        datasets.threshold,
        {% for column, cost in details.items() %}
            case
                when compared.same_{{ column }} then {{ column }}_weights.weight
                {{ 'when compared.is_age_close then -4' if column == 'whole_age' }}
                when not compared.same_{{ column }} then -{{ cost }}
                else 0
            end {{ '+' if not loop.last }}
        {% endfor %} as detail_weight
    from compared
    inner join datasets on compared.dataset = datasets.dataset
    {% for column in details %}
        left join {{ column }}_weights
            on {{ same_columns('compared', column ~ '_weights', ['dataset', column]) }}
    {% endfor %}
    where coalesce(compared.same_sex, true)
        and (coalesce(compared.same_whole_age, true) or compared.is_age_close)
),

-- Most candidates are plainly different patients, and their terms need no comparing.
pairs as (
    select * from detailed
    where is_exact or round(detail_weight + {{ ceiling }}, 2) >= threshold
),

{% for case, key in [('one', 'report_key'), ('other', 'other_key')] %}
    terms_of_{{ case }} as {{ materialized() }} (
        select * from {{ case_terms() }} as terms
        where report_key in (select pairs.{{ key }} from pairs)
    ),
{% endfor %}

-- As an inner join, the engine could pair up all reports of a term before it looked at `pairs`.
terms_on_both as (
    select
        pairs.report_key,
        pairs.other_key,
        pairs.n_cases,
        one.is_drug,
        one.term_key
    from pairs
    inner join terms_of_one as one on pairs.report_key = one.report_key
    semi join terms_of_other as other
        on pairs.other_key = other.report_key and one.term_key = other.term_key
),

term_counts as (
    select
        is_drug,
        term_key,
        count(*) + {{ n_typical / n_values.term }} as n_with
    from {{ case_terms() }} as terms
    group by is_drug, term_key
),

shared as (
    select
        {% for side, is_side in [('drug', 'terms.is_drug'), ('event', 'not terms.is_drug')] %}
            count(*) filter (where {{ is_side }}) as n_{{ side }}s,
            -- Summed as whole numbers, so that the order of the rows changes nothing.
            sum(round(1000 * log2(terms.n_cases / counts.n_with))) filter (where {{ is_side }})
            / 1000 as {{ side }}_weight,
        {% endfor %}
        terms.report_key,
        terms.other_key
    from terms_on_both as terms
    inner join term_counts as counts
        on terms.is_drug = counts.is_drug and terms.term_key = counts.term_key
    group by terms.report_key, terms.other_key
),

{#- Terms that usually come together, as in a regimen or a lawsuit, earn only as a set. #}
{% set sets = {'drug': 'drug_set', 'event': 'event_set', 'term': 'drug_set, event_set'} %}
{% for name, columns in sets.items() %}
    common_{{ name }}_sets as (
        select
            {{ columns }},
            count(*) - 2 as n_others
        from {{ long_cases() }} as long_cases
        group by {{ columns }}
        having count(*) > 2
    ),
{% endfor %}

weighed as (
    select
        pairs.*,
        {% for side in sides %}
            shared.n_{{ side }}s as n_shared_{{ side }}s,
            pairs.n_{{ side }}s - 2 * shared.n_{{ side }}s as n_unshared_{{ side }}s,
            -log2(
                power(2, -least(shared.{{ side }}_weight, 200))
                + coalesce(greatest(one_{{ side }}.n_others, other_{{ side }}.n_others), 0)
                / pairs.n_cases
            ) as {{ side }}_weight,
        {% endfor %}
        greatest(coalesce(one_term.n_others, 0), coalesce(other_term.n_others, 0)) as n_alike
    from pairs
    inner join shared on pairs.report_key = shared.report_key and pairs.other_key = shared.other_key
    {% for name, columns in sets.items() %}
        {% for case, prefix in [('one', ''), ('other', 'other_')] %}
            left join common_{{ name }}_sets as {{ case }}_{{ name }}
                on {{ has_set(case ~ '_' ~ name, prefix, columns.split(', ')) }}
        {% endfor %}
    {% endfor %}
    where shared.n_drugs > 0 and shared.n_events > 0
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
