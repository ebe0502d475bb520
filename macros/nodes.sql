{# Ways for hooks, which have no `ref`, to reach pvmart's own models and seeds. #}

{% macro own_nodes(resource_type) %}
    {{ return(
        graph.nodes.values()
        | selectattr('package_name', '==', 'pvmart')
        | selectattr('resource_type', '==', resource_type)
        | list
    ) }}
{% endmacro %}


{% macro own_node(name) %}
    {{ return(graph.nodes['model.pvmart.' ~ name]) }}
{% endmacro %}


{% macro existing_relation(node) %}
    {{ return(adapter.get_relation(node.database, node.schema, node.alias)) }}
{% endmacro %}


{# False for a host project's build that selects nothing of pvmart's. #}
{% macro is_building() %}
    {% set ids = pvmart.own_nodes('model') | map(attribute='unique_id') if execute else [] %}
    {{ return(flags.WHICH in ('run', 'build') and ids | select('in', selected_resources) | list) }}
{% endmacro %}
