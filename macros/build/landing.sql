{# Python checks and types every input, and lands it as Parquet. The sources are views of that. #}

{# Where landed files are kept: beside the warehouse, unless a var says otherwise. #}
{% macro work_folder() -%}
    {%- if not (var('work_folder') or target.get('path')) -%}
        {%- do exceptions.raise_compiler_error(
            'Set the var work_folder to a folder that the driver and every executor can reach.'
        ) -%}
    {%- endif -%}
    {{ return(var('work_folder') or env_var('PVMART_WORK', '') or target.path ~ '.work') }}
{%- endmacro %}

{# The demo runs only when pvmart is the root project and has no other input. #}
{% macro is_demo() -%}
    {%- set has_input = env_var('PVMART_DATA', '') or var('input_tables') -%}
    {{ return(project_name == 'pvmart' and not has_input) }}
{%- endmacro %}

{#
    Sources must be ready before any model, so the hook at the start of a build calls this. It is
    a materialization because dbt runs Python from nothing else.
#}
{% materialization input_files, default %}
    {% if pvmart.is_building() %}
        {% call statement('land_files', language='python', auto_begin=false) -%}
            {{ pvmart.landing_job('land_files', {
                'known_vars': pvmart.own_node('stg_audit__files').config.meta.settings | list,
                'given_vars': invocation_args_dict.get('vars', {}) | list if project_name == 'pvmart' else []
            }) }}
        {%- endcall %}
    {% endif %}
{% endmaterialization %}

{# The var `input_tables` may name models, so its tables are landed after those are built. #}
{% materialization input_tables, default %}
    {% set relations = {} %}
    {% for name, table in var('input_tables').items() %}
        {% set relation = pvmart.supplied_relation(table) %}
        {% do relations.update({name: relation | string}) %}
    {% endfor %}
    {% call statement('main', language='python', auto_begin=false) -%}
        {{ pvmart.landing_job('land_tables', {'relations': relations}) }}
    {%- endcall %}
    {{ return({'relations': []}) }}
{% endmaterialization %}

{# A name with a dot is a table. Any other is a model or seed of the root project. #}
{% macro supplied_relation(table) -%}
    {%- if '.' not in table %}{{ return(builtins.ref(project_name, table)) }}{% endif -%}
    {%- set database, schema, identifier = ([target.get('database')] + table.split('.'))[-3:] -%}
    {{ return(api.Relation.create(database, schema, identifier)) }}
{%- endmacro %}

{# For staging models: makes them wait for the tables that `input_tables` names, if any. #}
{% macro after_input_tables() -%}
    {%- if var('input_tables') and this.identifier != 'input_tables' %}{% do ref('input_tables') %}{% endif -%}
{%- endmacro %}

{% macro landing_job(function, arguments) -%}
    {%- set settings = {
        'data_folder': env_var('PVMART_DATA', ''),
        'work_folder': pvmart.work_folder(),
        'is_private': target.get('path') is not none,
        'date_order': var('date_order'),
        'input_tables': var('input_tables'),
        'is_synthetic': pvmart.is_demo()
    } -%}
    {{ pvmart.python_job('pvmart.landing.run', function, dict(arguments, settings=settings)) }}
{%- endmacro %}

{% macro create_sources() %}
    {% set views = [] %}
    {% for node in pvmart.own_nodes('source') if node.identifier.startswith('input_') %}
        {% set folder = pvmart.work_folder() ~ '/landed/' ~ node.identifier.removeprefix('input_') %}
        {% if loop.first %}
            {% do views.append('create schema if not exists ' ~ pvmart.relation_of(node).without_identifier()) %}
        {% endif %}
        {% do views.append(
            'create or replace view ' ~ pvmart.relation_of(node)
            ~ ' as select * from ' ~ pvmart.read_parquet_folder(folder)
        ) %}
    {% endfor %}
    {% do pvmart.run_together(views) %}
{% endmacro %}
