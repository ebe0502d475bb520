with

-- Each distinct spelling is cleaned once. Grouped by the name itself, the engine would move the
-- last filter, and the cleaning with it, down to every row.
written as (
    {% for side in ['drug', 'event'] %}
        select
            any_value(dataset) as dataset,
            '{{ side }}' as side,
            spelling_key,
            any_value(name) as name,
            any_value(substances) as substances,
            count(*) as n_rows,
            cast(null as string) as dispensed_as
        from ({{ source_details(side, with_strays=true) }}) as details
        group by spelling_key
        union all
    {% endfor %}

    -- An OMOP drug concept is spelled once for each of its ingredients. Its name shows its form.
    select distinct
        {{ records_dataset() }} as dataset,
        'drug' as side,
        used.spelling_key,
        coalesce(
            used.name,
            {{ clean_name('ingredients.ancestor_name') }},
            {{ clean_name('concepts.concept_name') }},
            'concept ' || cast(nullif(used.concept_id, 0) as string)
        ) as name,
        null as substances,
        used.n_rows,
        {{ clean_name('concepts.concept_name') }} as dispensed_as
    from (
        select
            spelling_key,
            name,
            concept_id,
            count(*) as n_rows
        from {{ ref('stg_records__prescriptions') }}
        group by spelling_key, name, concept_id
    ) as used
    left join {{ ref('stg_omop__ancestors') }} as ingredients
        on used.concept_id = ingredients.concept_id and ingredients.is_ingredient
    left join {{ ref('stg_omop__concepts') }} as concepts on used.concept_id = concepts.concept_id
),

cleaned as (
    select
        dataset,
        side,
        spelling_key,
        {{ clean_name('name') }} as name,
        {{ clean_name('substances') }} as substances,
        n_rows,
        dispensed_as
    from written
),

events as (
    select
        cleaned.dataset,
        cleaned.spelling_key,
        coalesce(renamed.event, cleaned.name) as name,
        {{ plain_term('coalesce(renamed.event, cleaned.name)') }} as term,
        cleaned.n_rows
    from cleaned
    left join {{ ref('stg_definitions__event_names') }} as renamed
        on {{ plain_term('cleaned.name') }} = renamed.term
    where cleaned.side = 'event' and cleaned.name is not null
)

select * from cleaned
where side = 'drug' and name is not null

union all

-- A term that is written in several ways goes by the one with no accents.
select
    dataset,
    'event' as side,
    spelling_key,
    if(min(name) over (partition by term) = max(name) over (partition by term), name, term) as name,
    null as substances,
    n_rows,
    null as dispensed_as
from events
