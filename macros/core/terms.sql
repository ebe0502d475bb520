{# The `name` of the event for each plain `term` that the reports have or that is renamed. #}
{% macro event_of_each_term() -%}
    (
        with
        reported as (
            select distinct {{ pvmart.plain_term('name') }} as term, name
            from {{ ref('core_spellings') }}
            where side = 'event'
        ),

        renamed as (select * from {{ ref('stg_definitions__event_names') }})

        select renamed.term, coalesce(reported.name, renamed.event) as name
        from renamed
        left join reported on {{ pvmart.plain_term('renamed.event') }} = reported.term
        union all
        select reported.term, reported.name from reported
        anti join renamed on reported.term = renamed.term
    )
{%- endmacro %}
