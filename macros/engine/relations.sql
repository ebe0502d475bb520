{% macro read_parquet_folder(folder) -%}
    {{ adapter.dispatch('read_parquet_folder', 'pvmart')(folder) }}
{%- endmacro %}

{% macro default__read_parquet_folder(folder) -%}
    {%- set literal = modules.re.sub('([\\[*?])', '[\\1]', folder) -%}
    read_parquet({{ pvmart.quote_text(literal ~ '/*.parquet') }}, hive_partitioning = false)
{%- endmacro %}

{% macro spark__read_parquet_folder(folder) -%}
    parquet.`{{ adapter.shared_folder(folder) | replace('`', '``') }}`
{%- endmacro %}

{% macro select_from_csv(path, column_types) -%}
    {{ adapter.dispatch('select_from_csv', 'pvmart')(path, column_types) }}
{%- endmacro %}

{% macro default__select_from_csv(path, column_types) %}
    select * from read_csv(
        {{ pvmart.quote_text(path) }}, header = true, auto_detect = false, quote = '"', escape = '"',
        columns = {
            {%- for name, type in column_types.items() %}'{{ name }}': '{{ type }}', {% endfor -%}
        }
    )
{% endmacro %}

{% macro spark__select_from_csv(path, column_types) %}
    {{ adapter.select_from_csv(path, column_types.values() | list) }}
{% endmacro %}

{# After a CTE's `as`: has DuckDB finish the CTE before anything reads it. #}
{% macro materialized() -%}
    {{ 'materialized' if target.type == 'duckdb' }}
{%- endmacro %}

{% macro create_table(relation, code, language) -%}
    {%- if language == 'sql' -%}
        create table {{ relation }} as {{ code }}
    {%- else -%}
        {{ adapter.dispatch('save_python_model', 'pvmart')(relation, code) }}
    {%- endif -%}
{%- endmacro %}

{% macro default__save_python_model(relation, code) -%}
    {{ py_write_table(temporary=false, relation=relation, compiled_code=code) }}
{%- endmacro %}

{% macro spark__save_python_model(relation, code) -%}
{{ code }}
model(dbtObj(spark.table), spark).write.saveAsTable({{ relation | string | tojson }})
{%- endmacro %}

{# A Python program that calls a function of the library with the session and some arguments. #}
{% macro python_job(module, function, arguments) -%}
import json
from {{ module }} import {{ function }}

def model(dbt, session):
    {{ function }}(session, **json.loads({{ tojson(tojson(arguments)) }}))

{{ adapter.dispatch('run_python_job', 'pvmart')() }}
{%- endmacro %}

{% macro default__run_python_job() -%}
dbtObj = materialize = lambda *_: None
{%- endmacro %}

{% macro spark__run_python_job() -%}
model(None, spark)
{%- endmacro %}

{% macro replace_table(node, sql) %}
    {% set relation = pvmart.relation_of(node).incorporate(type='table') %}
    {% do adapter.dispatch('replace_table', 'pvmart')(relation, sql) %}
    {% do adapter.cache_added(relation) %}
{% endmacro %}

{% macro default__replace_table(relation, sql) %}
    {% do pvmart.run_together([
        'create schema if not exists ' ~ relation.without_identifier(),
        'create or replace table ' ~ relation ~ ' as ' ~ sql
    ]) %}
{% endmacro %}

{% macro spark__replace_table(relation, sql) %}
    {% set existing = load_cached_relation(relation) %}
    {% set draft = draft_relation(relation) if existing else relation %}
    {% if not existing %}{% do adapter.create_schema(relation) %}{% endif %}
    {% do run_query('create table ' ~ draft ~ ' as ' ~ sql) %}
    {% if existing %}{% do publish_draft(draft, existing) %}{% endif %}
{% endmacro %}

{# Drops some relations, and then renames others. `rename` has pairs: a relation and its new name. #}
{% macro change_relations(drop=[], rename=[]) %}
    {% set statements = [] %}
    {% for relation in drop %}
        {% do statements.append('drop ' ~ relation.type ~ ' if exists ' ~ relation) %}
    {% endfor %}
    {% for old, new in rename %}
        {% do statements.extend(adapter.dispatch('rename_statements', 'pvmart')(old, new)) %}
    {% endfor %}
    {% do pvmart.run_together(statements) %}
    {% for relation in drop %}{% do adapter.cache_dropped(relation) %}{% endfor %}
    {% for old, new in rename %}
        {% do adapter.cache_dropped(old) %}
        {% do adapter.cache_added(new.incorporate(type=old.type)) %}
    {% endfor %}
{% endmacro %}

{% macro default__rename_statements(old, new) %}
    {# DuckDB will not rename a table that someone has put an index on. #}
    {% if old.is_table and not old.identifier.endswith(('__draft', '__previous')) %}
        {% for row in run_query(
            'select index_name from duckdb_indexes() where schema_name = '
            ~ pvmart.quote_text(old.schema) ~ ' and table_name = ' ~ pvmart.quote_text(old.identifier)
        ) %}
            {% do pvmart.run_together(['drop index ' ~ old.incorporate(path={'identifier': row[0]})]) %}
        {% endfor %}
    {% endif %}
    {{ return(['alter ' ~ old.type ~ ' ' ~ old ~ ' rename to ' ~ adapter.quote(new.identifier)]) }}
{% endmacro %}

{% macro spark__rename_statements(old, new) %}
    {{ return(['alter ' ~ old.type ~ ' ' ~ old ~ ' rename to ' ~ new]) }}
{% endmacro %}

{# Runs statements in one transaction, where the engine has them. #}
{% macro run_together(statements) %}
    {% if statements %}{% do adapter.dispatch('run_together', 'pvmart')(statements) %}{% endif %}
{% endmacro %}

{% macro default__run_together(statements) %}
    {% call statement('together') %}{{ statements | join(';\n') }}{% endcall %}
    {% do adapter.commit() %}
{% endmacro %}

{% macro spark__run_together(statements) %}
    {% for sql in statements %}{% do run_query(sql) %}{% endfor %}
{% endmacro %}
