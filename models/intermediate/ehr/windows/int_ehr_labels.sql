with

datasets as ({{ ehr_datasets() }}),

items as (
    select distinct
        'drug' as side,
        set_key as own_key,
        level,
        name,
        cast(null as string) as description
    from {{ ref('int_ehr_drug_sets') }}

    union all

    select
        'event' as side,
        event_key as own_key,
        level,
        name,
        description
    from {{ ref('int_ehr_outcomes') }}
)

select
    datasets.dataset,
    {{ hash_key(['datasets.dataset', 'items.own_key']) }} as item_key,
    items.*
from items
cross join datasets
