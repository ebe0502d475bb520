{#
    For a post-hook: stores a DuckDB macro in the warehouse, and does nothing on other engines.

        {% call pvmart.analyst_macro('reports_of(name, dataset := null)') %} select ... {% endcall %}

    With `is_table=false` the body is an expression. DuckDB puts an argument wherever its name
    stands alone, so the body must qualify every column that shares a name with a parameter.
#}
{% macro analyst_macro(signature, is_table=true) -%}
    {%- set body = caller() -%}
    {%- if execute and target.type == 'duckdb' -%}
        create or replace macro {{ adapter.quote(target.schema) }}.{{ signature }} as
        {{ 'table' if is_table }} (
            {{ pvmart.without_database(body) }}
        )
    {%- endif -%}
{%- endmacro %}


{# Stored views and macros call `if`, which is built into DuckDB 2 but no function in 1.x clients. #}
{% macro define_if_for_older_clients() %}
    {% if target.type == 'duckdb' %}
        {% set schemas = pvmart.own_nodes('model') | map(attribute='schema') | list %}
        {% call statement('define_if', auto_begin=false) %}
            {% for schema in (schemas + [target.schema]) | unique %}
                create schema if not exists {{ adapter.quote(schema) }};
                create macro if not exists {{ adapter.quote(schema) }}."if"(condition, yes, no) as
                    case when condition then yes else no end;
            {% endfor %}
        {% endcall %}
    {% endif %}
{% endmacro %}
