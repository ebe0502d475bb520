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

{% macro working_schema() -%}
    {{ adapter.quote(ref('core_cases').schema) }}
{%- endmacro %}

{# The same for a table macro that only other macros call, which goes with the working tables. #}
{% macro working_macro(name, parameters) -%}
    create or replace macro {{ pvmart.working_schema() }}.{{ name }}({{ parameters }}) as table ({{ caller() }})
{%- endmacro %}

{#
    The CTE that `condition`, on a macro's arguments, chooses of two. DuckDB plans only the CTEs that
    are read, and planning is half of a macro's time. Such an argument cannot be a subquery.
#}
{% macro either_cte(condition, if_true, if_false) -%}
    query_table(case when {{ condition }} then '{{ if_true }}' else '{{ if_false }}' end)
{%- endmacro %}

{# The same for two queries. No enclosing choice may have this `name`. #}
{% macro either(name, condition, if_true, if_false) -%}
    with {{ name }}_if as ({{ if_true }}), {{ name }}_else as ({{ if_false }})
    select * from {{ pvmart.either_cte(condition, name ~ '_if', name ~ '_else') }}
{%- endmacro %}

{#
    An analyst's table macro that takes every restriction. Its body is a working macro, which knows
    those and the `hidden` parameters as given_NAME, so it may use `drug` or `dataset` as columns.
    `parameters` go by their own names: each is NAME, or NAME := DEFAULT.
#}
{% macro restricted_macro(name, parameters=[], hidden=[]) -%}
    {%- set own, hidden = [], hidden + pvmart.restriction_parameters() -%}
    {%- for parameter in parameters %}{% do own.append(parameter.split(' ')[0]) %}{% endfor -%}
    {%- set body = caller() -%}
    {%- set inner = (own + [pvmart.given(hidden)]) | join(', ') -%}
    {#- DuckDB checks a new macro's parameters against the columns of any that it calls. So the body comes last. #}
    {%- call pvmart.working_macro(name, inner) %}select 1{% endcall %};
    {% call pvmart.analyst_macro(
        '%s(%s := null)' | format(name, (parameters + [hidden | join(' := null, ')]) | join(', '))
    ) -%}
        select * from {{ pvmart.working_schema() }}.{{ name }}({{ (own + hidden) | join(', ') }})
    {%- endcall %};
    {% call pvmart.working_macro(name, inner) %}{{ body }}{% endcall -%}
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
