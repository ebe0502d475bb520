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
            {{ pvmart.if_as_case(pvmart.without_database(body)) }}
        )
    {%- endif -%}
{%- endmacro %}


{# DuckDB 2 stores `if(a, b, c)` as a call to a function that 1.x clients do not have. #}
{% macro if_as_case(sql) -%}
    {%- set tokens = "(?is)'[^']*'|\"[^\"]*\"|--[^\\n]*|if\\s*\\(|\\w+|\\s+|." -%}
    {#- For each open bracket, the words that its next commas and its end become. -#}
    {%- set open, parts = [[]], [] -%}
    {%- for token in modules.re.findall(tokens, sql) -%}
        {%- if token.endswith('(') and token[:2] | lower == 'if' -%}
            {%- do open.append([' end)', ' else ', ' then ']) -%}
            {%- do parts.append('(case when ') -%}
        {%- else -%}
            {%- do parts.append(open[-1].pop() if token in (',', ')') and open[-1] else token) -%}
            {%- if token in ('(', '[', '{') %}{% do open.append([]) %}{% endif -%}
            {%- if token in (')', ']', '}') %}{% do open.pop() %}{% endif -%}
        {%- endif -%}
    {%- endfor -%}
    {{ return(parts | join) }}
{%- endmacro %}
