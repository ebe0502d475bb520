{%- do checked_list('group_levels', set_levels() | reject('eq', 'reported') | list) -%}

with

members as (
    {% for side in ['drug', 'event'] %}
        select
            dataset,
            '{{ side }}' as side,
            'reported' as level,
            {{ side }} as name,
            {{ side }}_key as set_key,
            {{ side }}_key as item_key
        from {{ ref('int_' ~ side ~ 's') }}

        union all

        select distinct
            items.dataset,
            '{{ side }}' as side,
            sets.level,
            sets.group_name as name,
            {{ hash_key(['items.dataset', 'sets.level', 'sets.group_name']) }} as set_key,
            items.{{ side }}_key as item_key
        from {{ ref(side ~ '_groups') }} as sets
        inner join {{ ref('int_' ~ side ~ 's') }} as items on sets.{{ side }} = items.{{ side }}
        where {{ is_scored_level('sets.level') }}
            {{ 'and sets.code_system is null' if side == 'event' }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

labelled as ({{ with_labels('members') }})

select * from labelled
