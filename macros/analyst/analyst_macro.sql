{#
    For a post-hook: stores a DuckDB macro in the warehouse, and does nothing on other engines.

        {% call pvmart.analyst_macro('reports_of(name, dataset := null)') %} select ... {% endcall %}

    With `is_table=false` the body is an expression. DuckDB puts an argument wherever its name
    stands alone, so the body must qualify every column that shares a name with a parameter.
#}
{% macro analyst_macro(signature, is_table=true) -%}
    {%- set body = caller() -%}
    {%- if target.type == 'duckdb' -%}
        create or replace macro {{ adapter.quote(target.schema) }}.{{ signature }} as
        {{ 'table' if is_table }} (
            {{ pvmart.without_database(body) }}
        )
    {%- endif -%}
{%- endmacro %}
