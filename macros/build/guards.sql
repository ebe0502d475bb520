{# Checks that stop a build before it changes anything. #}

{% macro refuse_mixed_warehouse(info) %}
    {% if pvmart.is_demo() and info.get('is_synthetic') == 'false' %}
        {% do exceptions.raise_compiler_error(
            'This warehouse was built from your data, and the demo would overwrite it. '
            ~ 'Set PVMART_DATA to your data folder, or unset PVMART_DATABASE.'
        ) %}
    {% elif not pvmart.is_demo() and info.get('is_synthetic') == 'true' %}
        {% do exceptions.raise_compiler_error(
            'This warehouse holds the synthetic demo. Delete it, or set PVMART_DATABASE to '
            ~ 'another file, before building from your data.'
        ) %}
    {% endif %}
{% endmacro %}

{# By default, dbt points a package's `ref('reports')` at a host model of that name. #}
{% macro refuse_shadowed_models() %}
    {% set own = pvmart.own_nodes('model') + pvmart.own_nodes('seed') if project_name != 'pvmart' else [] %}
    {% set own_names = own | map(attribute='name') | list %}
    {% for node in own %}
        {% set parents = node.depends_on.get('nodes', []) %}
        {% for ref in node.refs if ref.name in own_names and not ref.package %}
            {% if 'model.pvmart.' ~ ref.name not in parents and 'seed.pvmart.' ~ ref.name not in parents %}
                {% do exceptions.raise_compiler_error(
                    'pvmart would read your ' ~ ref.name ~ ' in place of its own. Add '
                    ~ '`require_ref_searches_node_package_before_root: true` under `flags` in '
                    ~ 'your dbt_project.yml.'
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
{% endmacro %}

{# A later version may bring a result with the name of a table that the user made. #}
{% macro refuse_taken_names(info) %}
    {% set owned = pvmart.owned_tables(info) %}
    {% for node in pvmart.own_nodes('model')
        if pvmart.table_name(node) not in owned and pvmart.existing_relation(node) %}
        {% do exceptions.raise_compiler_error(
            'The warehouse has a table of your own called ' ~ pvmart.table_name(node)
            ~ ', which is the name of one that pvmart builds. Rename yours, and build again.'
        ) %}
    {% endfor %}
{% endmacro %}

{% macro refuse_part_of_the_rows() %}
    {% for flag in ['empty', 'sample'] if invocation_args_dict.get(flag) and project_name == 'pvmart' %}
        {% do exceptions.raise_compiler_error(
            '--' ~ flag ~ ' would replace the results with ones that only look whole. Leave it out.'
        ) %}
    {% endfor %}
{% endmacro %}
