{# Where landed files are kept: beside the warehouse, unless a var says otherwise. #}
{% macro work_folder() -%}
    {%- if not (var('work_folder') or target.get('path')) -%}
        {%- do exceptions.raise_compiler_error(
            'Set the var work_folder to a folder that the driver and every executor can reach.'
        ) -%}
    {%- endif -%}
    {{ return(var('work_folder') or target.path ~ '.work') }}
{%- endmacro %}


{# The demo runs only when pvmart is the root project and has no other input. #}
{% macro is_demo() -%}
    {%- set has_input = env_var('PVMART_DATA', '') or var('input_tables') -%}
    {{ return(project_name == 'pvmart' and not has_input) }}
{%- endmacro %}


{# An input table: its landed files, and the table that the var `input_tables` names for it. #}
{% macro input_table(name) -%}
    {%- set landed = pvmart.read_parquet_folder(pvmart.work_folder() ~ '/landed/' ~ name) -%}
    {%- set base_name = name.removesuffix('_extras') -%}
    {%- set plan = pvmart.supplied_plan(base_name) -%}
    {%- if not plan -%}
        {{ landed }}
    {%- elif name == base_name -%}
        (
            select * from {{ landed }}
            union all
            select {{ pvmart.landed_names(plan) | join(', ') }}
            from ({{ pvmart.supplied_rows(name, plan) }}) as supplied
            where is_readable
        )
    {%- else -%}
        (
            select * from {{ landed }}
            {%- for extra in plan.extras %}
            union all
            select {{ plan.constants | join(', ') }}, {{ plan.key }},
                {{ pvmart.quote_text(extra) }}, extra_{{ loop.index }}
            from ({{ pvmart.supplied_rows(base_name, plan) }}) as supplied
            {%- endfor %}
        )
    {%- endif -%}
{%- endmacro %}
