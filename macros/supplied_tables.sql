{# Inputs that are already in the warehouse. They are read in place, in the shape of landed files. #}

{# A name with a dot is a table. Any other is a model or seed of the root project. #}
{% macro supplied_relation(name) -%}
    {%- set supplied = var('input_tables')[name] -%}
    {%- if '.' not in supplied -%}
        {{ return(ref(project_name, supplied)) }}
    {%- endif -%}
    {%- set database, schema, identifier = ([target.database] + supplied.split('.'))[-3:] -%}
    {{ return(api.Relation.create(database, schema, identifier)) }}
{%- endmacro %}


{# Each supplied table's name and columns, as JSON, for `landed_files` to check. #}
{% macro describe_supplied_tables() -%}
    {%- set tables = {} -%}
    {%- for name, supplied in var('input_tables').items() -%}
        {%- set relation = pvmart.supplied_relation(name) -%}
        {%- set columns = adapter.get_columns_in_relation(relation) if execute else [] -%}
        {%- do tables.update({
            name: {'name': supplied, 'columns': columns | map(attribute='name') | list}
        }) -%}
    {%- endfor -%}
    {{ tojson(tables) }}
{%- endmacro %}


{# How `landed_files` matched a supplied table's columns, or none if there is no such table. #}
{% macro supplied_plan(name) -%}
    {%- set files = ref('landed_files') -%}
    {%- if name in var('input_tables') -%}
        {%- do pvmart.supplied_relation(name) -%}
        {%- if execute and load_relation(files) -%}
            {%- for row in run_query(
                'select plan from ' ~ files ~ " where status = 'table' and input_table = "
                ~ pvmart.quote_text(name)
            ) -%}
                {{ return(fromjson(row[0])) }}
            {%- endfor -%}
        {%- endif -%}
    {%- endif -%}
    {{ return(none) }}
{%- endmacro %}


{% macro landed_names(plan) -%}
    {%- set names = plan.constants | list -%}
    {%- for column in plan.columns -%}
        {%- do names.append(column.name) -%}
        {%- if column.kind == 'partial_date' %}{% do names.append(column.name ~ '_precision') %}{% endif -%}
    {%- endfor -%}
    {{ return(names) }}
{%- endmacro %}


{# Every row of a supplied table, typed, with `is_readable` false where a file's would be rejected. #}
{% macro supplied_rows(name, plan) -%}
    {%- set checks = ['true'] -%}
    select
        {%- for constant, source in plan.constants.items() %}
        {#- The one constant is a flat file's dataset, which defaults to the table's name. #}
        coalesce(
            {{ pvmart.supplied_text(source) }},
            {{ pvmart.quote_text(var('input_tables')[name].split('.')[-1]) }}
        ) as {{ constant }},
        {%- endfor %}
        {%- for column in plan.columns %}
        {%- set value = pvmart.supplied_value(column) %}
        {{ value }} as {{ column.name }},
        {%- if column.kind == 'partial_date' %}
        if({{ value }} is null, null, 'day') as {{ column.name }}_precision,
        {%- endif %}
        {%- if column.is_needed %}
            {%- do checks.append(value ~ ' is not null') %}
        {%- elif column.is_strict %}
            {%- do checks.append(
                '(' ~ value ~ ' is not null or ' ~ pvmart.supplied_text(column.source) ~ ' is null)'
            ) %}
        {%- endif %}
        {%- endfor %}
        {%- for source in plan.extras.values() %}
        {{ pvmart.supplied_text(source) }} as extra_{{ loop.index }},
        {%- endfor %}
        {{ checks | join(' and ') }} as is_readable
    from {{ pvmart.supplied_relation(name) }}
{%- endmacro %}


{% macro supplied_text(source) -%}
    nullif(trim(cast({{ adapter.quote(source) if source else 'null' }} as string)), '')
{%- endmacro %}


{% macro supplied_value(column) -%}
    {%- set types = {
        'prose': 'string', 'integer': 'bigint', 'number': 'double', 'flag': 'boolean',
        'date': 'date', 'partial_date': 'date'
    } -%}
    {%- if column.choices -%}
        case {{ pvmart.replace_all('lower(' ~ pvmart.supplied_text(column.source) ~ ')', '[^a-z0-9]', '') }}
        {%- for spelling, value in column.choices.items() %}
            when {{ pvmart.quote_text(spelling) }} then {{ pvmart.quote_text(value) }}
        {%- endfor %}
        end
    {%- elif column.kind == 'text' -%}
        {{ pvmart.supplied_text(column.source) }}
    {%- else -%}
        try_cast({{ adapter.quote(column.source) if column.source else 'null' }} as {{ types[column.kind] }})
    {%- endif -%}
{%- endmacro %}
