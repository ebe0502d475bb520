{#
    Spark plans a query anew at each mention, and runs out of memory if a large one is mentioned
    dozens of times. There a model saves such a query in its pre-hook, until the model is built.
#}
{% macro reused(query) -%}
    {{ '(' ~ query ~ ')' if target.type == 'duckdb' else pvmart.reused_relation() }}
{%- endmacro %}

{% macro save_reused(query) -%}
    {%- if execute and target.type != 'duckdb' -%}
        {%- do pvmart.drop_reused() -%}
        {{ pvmart.create_table(pvmart.reused_relation(), query, 'sql') }}
    {%- endif -%}
{%- endmacro %}

{% macro drop_reused() -%}
    {%- do run_query('drop table if exists ' ~ pvmart.reused_relation()) -%}
{%- endmacro %}

{% macro reused_relation() -%}
    {{ return(this.incorporate(path={'identifier': this.identifier ~ '__reused'})) }}
{%- endmacro %}
