{# `dbt run` and `--select` skip seeds, so load ours first: then any command works from nothing. #}
{% macro load_seeds() %}
    {% for seed in pvmart.own_nodes('seed') %}
        {% set path = seed.root_path ~ '/' ~ seed.original_file_path %}
        {% do pvmart.replace_table(
            seed, adapter.dispatch('select_from_csv', 'pvmart')(path, seed.config.column_types)
        ) %}
    {% endfor %}
{% endmacro %}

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


{% macro replace_table(node, sql) %}
    {% set relation = api.Relation.create(node.database, node.schema, node.alias, type='table') %}
    {% do adapter.dispatch('replace_table', 'pvmart')(relation, sql) %}
    {% do adapter.cache_added(relation) %}
{% endmacro %}

{% macro default__replace_table(relation, sql) %}
    {% call statement('replace_table', auto_begin=false) %}
        create schema if not exists {{ relation.without_identifier() }};
        create or replace table {{ relation }} as {{ sql }}
    {% endcall %}
{% endmacro %}

{% macro spark__replace_table(relation, sql) %}
    {% set existing = load_cached_relation(relation) %}
    {% set draft = draft_relation(relation) if existing else relation %}
    {% if not existing %}{% do adapter.create_schema(relation) %}{% endif %}
    {% do run_query('create table ' ~ draft ~ ' as ' ~ sql) %}
    {% if existing %}{% do publish_draft(draft, existing) %}{% endif %}
{% endmacro %}
