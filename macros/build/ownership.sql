{# Which tables are pvmart's. It never replaces or drops any other. #}

{% macro table_name(node) %}
    {{ return(node.schema ~ '.' ~ node.alias) }}
{% endmacro %}

{% macro table_names() %}
    {% set names = [] %}
    {% for node in pvmart.own_nodes('model') + pvmart.own_nodes('seed') %}
        {% do names.append(pvmart.table_name(node)) %}
    {% endfor %}
    {{ return(names | sort) }}
{% endmacro %}

{% macro macro_names() %}
    {% set names = [] %}
    {% for node in pvmart.own_nodes('model') %}
        {% for name in node.config.meta.get('analyst_macros', []) %}
            {% do names.append(target.schema ~ '.' ~ name.removeprefix('create_')) %}
        {% endfor %}
    {% endfor %}
    {{ return(names | sort) }}
{% endmacro %}

{% macro owned_tables(info) %}
    {% if 'tables' in info or not info %}{{ return(fromjson(info.get('tables', '[]'))) }}{% endif %}
    {% set names = [] %}
    {% for sample, tables in pvmart.first_release_tables().items() %}
        {% for table in tables.split() %}
            {% set node = graph.nodes.get('model.pvmart.' ~ table) %}
            {% do names.append(pvmart.table_name(node or dict(pvmart.own_node(sample), alias=table))) %}
        {% endfor %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# Working tables that an earlier version built, and this one does not. #}
{% macro drop_retired_tables(info) %}
    {% set retired, current = [], pvmart.table_names() %}
    {% set work = pvmart.own_node('core_cases') %}
    {% for name in pvmart.owned_tables(info) if name not in current and name.startswith(work.schema ~ '.') %}
        {% do retired.append(pvmart.existing_relation(dict(work, alias=name.split('.')[-1]))) %}
    {% endfor %}
    {% do pvmart.drop_relations(retired | select | list) %}
{% endmacro %}
