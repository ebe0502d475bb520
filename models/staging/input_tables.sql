{{ config(materialized='input_tables', enabled=var('input_tables') | length > 0) }}

{% for table in var('input_tables').values() %}
    -- depends_on: {{ supplied_relation(table) }}
{% endfor %}

select 1 as is_landed
