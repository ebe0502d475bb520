{# `dbt run` and `--select` skip seeds, so load ours first: then any command works from nothing. #}
{% macro load_seeds() %}
    {% if execute and flags.WHICH in ('run', 'build') %}
        {% for seed in graph.nodes.values()
            if seed.resource_type == 'seed' and seed.package_name == 'pvmart' %}
            {% set relation = api.Relation.create(
                seed.database, seed.schema, seed.alias, type='table'
            ) %}
            {% set path = seed.root_path ~ '/' ~ seed.original_file_path %}
            {% if loop.first %}{% do adapter.create_schema(relation) %}{% endif %}
            {% do adapter.dispatch('load_seed', 'pvmart')(relation, path, seed.config.column_types) %}
            {% do adapter.cache_added(relation) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{% macro default__load_seed(relation, path, column_types) %}
    {% call statement('load_seed', auto_begin=false) %}
        create or replace table {{ relation }} as
        select * from read_csv(
            {{ pvmart.quote_text(path) }}, header = true, auto_detect = false, quote = '"',
            columns = {
                {%- for name, type in column_types.items() %}'{{ name }}': '{{ type }}', {% endfor -%}
            }
        )
    {% endcall %}
{% endmacro %}
