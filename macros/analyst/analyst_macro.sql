{#
    The statement that stores a DuckDB macro in the warehouse.

        {% call pvmart.analyst_macro('reports_of(name, dataset := null)') %} select ... {% endcall %}

    With `is_table=false` the body is an expression. DuckDB puts an argument wherever its name
    stands alone, so the body must qualify every column that shares a name with a parameter. It
    must not call `if`, which clients before DuckDB 2 cannot read back: write `case`.
#}
{% macro analyst_macro(signature, is_table=true) -%}
    create or replace macro {{ adapter.quote(target.schema) }}.{{ signature }} as
    {{ 'table' if is_table }} ({{ caller() }})
{%- endmacro %}

{#
    A model's `meta.analyst_macros` names the Jinja macros, `create_NAME`, that give these
    statements. They are stored when a build that includes the model has succeeded.
#}
{% macro store_analyst_macros(built) %}
    {% set statements = [] %}
    {% for node in built if target.type == 'duckdb' %}
        {% for name in node.config.meta.get('analyst_macros', []) %}
            {% do statements.append(pvmart[name]()) %}
        {% endfor %}
    {% endfor %}
    {% do pvmart.run_together(statements) %}
{% endmacro %}
