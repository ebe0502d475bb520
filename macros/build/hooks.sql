{#
    A build checks the warehouse, lands the inputs, runs the models, and then either keeps all
    that it made or puts everything back. Hooks do this, because no model sees how a build ends.
#}

{% macro check_build() %}
    {% if pvmart.is_building() %}
        {% set info = pvmart.read_build_info() %}
        {% do pvmart.refuse_part_of_the_rows() %}
        {% do pvmart.refuse_shadowed_models() %}
        {% do pvmart.refuse_mixed_warehouse(info) %}
        {% do pvmart.refuse_taken_names(info) %}
        {% if info.get('status') == 'unfinished' %}
            {% do pvmart.restore_previous(pvmart.own_nodes('model')) %}
            {# After a kill, there is no telling which tables were new. #}
            {% do info.pop('fingerprint', none) %}
        {% endif %}
        {# This stands if the inputs are refused. #}
        {% do pvmart.write_build_info(dict(
            info,
            status='failed',
            is_synthetic=pvmart.is_demo() | lower,
            tables=tojson((pvmart.owned_tables(info) + pvmart.table_names()) | unique | sort)
        )) %}
    {% endif %}
{% endmacro %}

{% macro start_build() %}
    {% if pvmart.is_building() %}
        {% do pvmart.write_build_info(dict(pvmart.read_build_info(), status='unfinished')) %}
        {% do pvmart.create_sources() %}
        {% do pvmart.load_unselected_seeds() %}
        {% do pvmart.create_empty_tables(pvmart.build_plan().get('empty', [])) %}
    {% endif %}
{% endmacro %}

{% macro end_build(results) %}
    {% if pvmart.is_building() %}
        {% set own = results | selectattr('node.package_name', '==', 'pvmart') | list %}
        {% set built = [] %}
        {% for result in own if result.status == 'success' and result.node.resource_type == 'model' %}
            {% do built.append(graph.nodes[result.node.unique_id]) %}
        {% endfor %}
        {% set previous = pvmart.read_build_info() %}
        {% if own | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
            {% do pvmart.restore_previous(pvmart.own_nodes('model'), built) %}
            {% do pvmart.write_build_info(dict(previous, status='failed')) %}
        {% else %}
            {% do pvmart.store_analyst_macros(built + pvmart.own_nodes('model')
                | selectattr('name', 'in', pvmart.build_plan().get('empty', [])) | list) %}
            {% do pvmart.drop_previous(built) %}
            {% do pvmart.drop_retired_tables(previous) %}
            {% do pvmart.write_build_info(pvmart.describe_build(previous, built)) %}
            {% do pvmart.show_warnings(built) %}
        {% endif %}
    {% endif %}
{% endmacro %}

{# From `pvmart build`: the models that are `current` as they stand, and those to leave `empty`. #}
{% macro build_plan() %}
    {{ return(fromjson(env_var('PVMART_PLAN', '') or '{}')) }}
{% endmacro %}

{#
    None of the models of an area with no input run. Those that others read declare their columns,
    and get empty tables. The rest go, with any rows that they held.
#}
{% macro create_empty_tables(names) %}
    {% set existing, statements = [], [] %}
    {% for name in names %}
        {% set node = pvmart.own_node(name) %}
        {% do existing.append(pvmart.existing_relation(node)) %}
        {% set columns %}
            {%- for column in node.columns.values() -%}
                {{ adapter.quote(column.name) }} {{ column.data_type }}{{ ', ' if not loop.last }}
            {%- endfor -%}
        {% endset %}
        {% if node.columns %}
            {% do statements.append('create table ' ~ pvmart.relation_of(node) ~ ' (' ~ columns ~ ')') %}
        {% endif %}
    {% endfor %}
    {% do pvmart.drop_relations(existing | select | list) %}
    {% do pvmart.run_together(statements) %}
{% endmacro %}

{# `dbt run` and `--select` skip seeds. With those loaded here, any command works from nothing. #}
{% macro load_unselected_seeds() %}
    {% set needed = [] %}
    {% for node in pvmart.own_nodes('model') if node.unique_id in selected_resources %}
        {% do needed.extend(node.depends_on.get('nodes', [])) %}
    {% endfor %}
    {% for seed in pvmart.own_nodes('seed')
        if seed.unique_id in needed and seed.unique_id not in selected_resources %}
        {% do pvmart.replace_table(seed, pvmart.select_from_csv(
            seed.root_path ~ '/' ~ seed.original_file_path, seed.config.column_types
        )) %}
    {% endfor %}
{% endmacro %}
