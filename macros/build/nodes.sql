{# Ways to reach pvmart's own models, seeds and sources. #}

{% macro own_nodes(resource_type) %}
    {{ return(
        (graph.sources if resource_type == 'source' else graph.nodes).values()
        | selectattr('package_name', '==', 'pvmart')
        | selectattr('resource_type', '==', resource_type)
        | list
    ) }}
{% endmacro %}

{% macro own_node(name) %}
    {{ return(graph.nodes.get('model.pvmart.' ~ name) or graph.nodes['seed.pvmart.' ~ name]) }}
{% endmacro %}

{% macro relation_of(node, suffix='') %}
    {{ return(api.Relation.create(
        node.get('database'), node.schema, (node.get('alias') or node.identifier) ~ suffix
    )) }}
{% endmacro %}

{% macro existing_relation(node, suffix='') %}
    {{ return(load_cached_relation(pvmart.relation_of(node, suffix))) }}
{% endmacro %}

{# False for a host project's build that selects nothing of pvmart's. #}
{% macro is_building() %}
    {% set ids = pvmart.own_nodes('model') | map(attribute='unique_id') if execute else [] %}
    {{ return(flags.WHICH in ('run', 'build') and ids | select('in', selected_resources) | list) }}
{% endmacro %}

{#
    dbt's `ref`, without the database: DuckDB names that after its file, so a view or macro that
    spelled it out would break in a copy. A hook has no parents, and may name any model.
#}
{% macro ref() %}
    {% set is_hook = execute and model.resource_type == 'operation' %}
    {% set relation = pvmart.relation_of(pvmart.own_node(varargs[-1])) if is_hook
        else builtins.ref(*varargs, **kwargs) %}
    {{ return(relation.include(database=false) if relation.database == target.database else relation) }}
{% endmacro %}

{# dbt's `source`, which would otherwise prefer a host project's source of the same name. #}
{% macro source(name, table) %}
    {% set relation = builtins.source(name, table) if model.resource_type != 'operation' %}
    {% if not execute or model.resource_type == 'unit_test' %}{{ return(relation) }}{% endif %}
    {% set own = graph.sources['source.pvmart.' ~ name ~ '.' ~ table] %}
    {{ return(pvmart.relation_of(own).include(database=false)) }}
{% endmacro %}
