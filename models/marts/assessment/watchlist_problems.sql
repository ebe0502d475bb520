{{ config(post_hook=[
    "{{ pvmart.warn_of_watchlist_problems() }}", "{{ pvmart.warn_of_unseen_members() }}"
]) }}

with

entries as (select * from {{ ref('int_watchlist_entries') }}),

known as (select * from {{ ref('int_known_names') }}),

names as (
    {% for part, side, name, spelling in [
        ('drug', 'drug', 'asked_drug', 'asked_drug'),
        ('event', 'event', 'asked_event', 'asked_code'),
        ('comparator', 'drug', 'comparator', 'comparator'),
    ] %}
        select
            asked_drug,
            asked_code,
            '{{ part }}' as part,
            '{{ side }}' as side,
            {{ name }} as name,
            {{ spelling }} as spelling
        from entries
        where {{ name }} is not null
        {{ 'union' if not loop.last }}
    {% endfor %}
),

unknown_names as (
    select names.* from names
    left join known as as_name on names.side = as_name.side and names.name = as_name.name
    left join known as as_code on names.side = as_code.side and names.spelling = as_code.name
    where as_name.name is null and as_code.name is null
),

misspelled as (
    select
        unknown_names.asked_drug,
        unknown_names.asked_code,
        unknown_names.part,
        concat('no dataset has the ', unknown_names.part, ' ', unknown_names.name) as problem,
        known.name as nearest
    from unknown_names
    left join known on unknown_names.side = known.side and known.name = known.ingredient
    qualify
        row_number() over (
            partition by
                unknown_names.asked_drug, unknown_names.asked_code, unknown_names.part,
                unknown_names.name
            order by levenshtein(unknown_names.name, known.name), known.name
        ) = 1
),

unwatched as (
    select
        entries.asked_drug,
        entries.asked_code,
        if(entries.asked_code is null, 'the drug has no signal', 'no dataset has both') as problem
    from entries
    inner join known on entries.asked_drug = known.name and known.side = 'drug'
    left join {{ ref('watchlist') }} as watched
        on known.ingredient = watched.drug
        and coalesce(watched.event in (entries.asked_event, entries.asked_code), true)
    left join misspelled on entries.asked_code = misspelled.asked_code and misspelled.part = 'event'
    group by entries.asked_drug, entries.asked_code
    having count(watched.drug) + count(misspelled.part) = 0
)

select
    asked_drug as drug,
    asked_code as event,
    problem,
    nearest
from misspelled
union all
select
    asked_drug as drug,
    asked_code as event,
    problem,
    null as nearest
from unwatched
order by drug, event, problem
