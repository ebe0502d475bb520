with

spellings as (
    select
        dataset,
        covariate,
        spelling,
        count(*) as n_reports
    from {{ ref('int_report_values') }}
    group by dataset, covariate, spelling
),

sources as (
    -- Spellings that differ only in case or spacing are one value, written the commonest way.
    select
        dataset,
        covariate,
        first_value(spelling) over (
            partition by dataset, covariate, {{ clean_name('spelling') }}
            order by n_reports desc, spelling asc
        ) as value,
        'value' as kind,
        {{ hash_key(['dataset', 'covariate', 'spelling']) }} as source_key
    from spellings

    {% for item in ['drug', 'event'] %}
        union all

        select
            dataset,
            '{{ item }}' as covariate,
            {{ item }} as value,
            '{{ item }}' as kind,
            {{ item }}_key as source_key
        from {{ ref('int_' ~ item ~ 's') }}

        union all

        select distinct
            items.dataset,
            {{ group_covariate(item, 'members.level') }} as covariate,
            members.group_name as value,
            '{{ item }} group' as kind,
            items.{{ item }}_key as source_key
        from {{ ref('int_' ~ item ~ 's') }} as items
        inner join {{ ref(item ~ '_groups') }} as members on items.{{ item }} = members.{{ item }}
    {% endfor %}
)

select
    cast(dense_rank() over (order by dataset, covariate, value) as int) as feature_id,
    *
from sources
