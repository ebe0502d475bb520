with

named as (
    select
        dataset,
        'drug' as side,
        ingredient as name,
        cast(null as string) as description,
        n_rows
    from {{ ref('core_drug_names') }}

    union all

    select
        dataset,
        side,
        name,
        null as description,
        n_rows
    from {{ ref('core_spellings') }}
    where side = 'event'

    union all

    select
        {{ records_dataset() }} as dataset,
        'event' as side,
        event as name,
        description,
        n_rows
    from {{ ref('core_codes') }}
    where event is not null
)

select
    dataset,
    side,
    'reported' as level,
    name,
    {{ concept_key('dataset', 'side', 'name') }} as concept_key,
    min(description) as description,
    cast(sum(n_rows) as bigint) as n_rows
from named
group by dataset, side, name
