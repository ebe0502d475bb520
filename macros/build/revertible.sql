{#
    A table or view whose predecessor is kept, as NAME__previous, until the whole build has
    succeeded. `pvmart build` works on a copy of the warehouse, and so has no need to keep it.
#}

{% materialization revertible_table, default, supported_languages=['sql', 'python'] %}
    {% set relation = pvmart.relation_to_build('table') %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main', language=model.language, auto_begin=false) -%}
        {{ pvmart.create_table(relation, compiled_code, model.language) }}
    {%- endcall %}
    {% if pvmart.reused_relation().identifier in compiled_code %}{% do pvmart.drop_reused() %}{% endif %}
    {{ return(pvmart.put_in_place(relation)) }}
{% endmaterialization %}

{% materialization revertible_view, default %}
    {# Hive's metastore holds at most 32,700 characters of a view's text. #}
    {% set is_too_long = target.type != 'duckdb' and compiled_code | length > 32000 %}
    {% set relation = pvmart.relation_to_build('table' if is_too_long else 'view') %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main', auto_begin=false) -%}
        create {{ relation.type }} {{ relation }} as {{ compiled_code }}
    {%- endcall %}
    {{ return(pvmart.put_in_place(relation)) }}
{% endmaterialization %}

{% macro relation_to_build(type) %}
    {% set suffix = '__draft' if load_cached_relation(this) else '' %}
    {{ return(pvmart.relation_of(model, suffix).incorporate(type=type)) }}
{% endmacro %}

{% macro put_in_place(built) %}
    {% set existing, final = load_cached_relation(this), this.incorporate(type=built.type) %}
    {% do adapter.cache_added(built) %}
    {# dbt allows no contract on a Python model, so those of the core are held to theirs here. #}
    {% if config.get('contract').enforced or model.fqn[1] == 'core' %}
        {% do get_assert_columns_equivalent('select * from ' ~ built) %}
    {% endif %}
    {% if existing and env_var('PVMART_DRAFT', '') %}
        {% do pvmart.change_relations(drop=[existing], rename=[(built, final)]) %}
    {% elif existing %}
        {% do pvmart.change_relations(
            rename=[(existing, pvmart.relation_of(model, '__previous')), (built, final)]
        ) %}
    {% endif %}
    {% if config.get('grants') %}{% do apply_grants(final, config.get('grants'), false) %}{% endif %}
    {% if config.get('persist_docs') %}{% do persist_docs(final, model) %}{% endif %}
    {{ run_hooks(post_hooks) }}
    {% if post_hooks or config.get('persist_docs') %}{% do pvmart.run_together(['select 1']) %}{% endif %}
    {{ return({'relations': [final]}) }}
{% endmacro %}

{# Undoes a build. Of the models that it `built`, those that replaced nothing go altogether. #}
{% macro restore_previous(nodes, built=[]) %}
    {% set drop, rename = [], [] %}
    {% for node in nodes if node.config.materialized.startswith('revertible') %}
        {% set previous = pvmart.existing_relation(node, '__previous') %}
        {% do drop.append(pvmart.existing_relation(node, '__draft')) %}
        {% if previous or node in built %}{% do drop.append(pvmart.existing_relation(node)) %}{% endif %}
        {% if previous %}{% do rename.append((previous, pvmart.relation_of(node))) %}{% endif %}
    {% endfor %}
    {% do pvmart.change_relations(drop | select | list, rename) %}
{% endmacro %}

{% macro drop_previous(built) %}
    {% set previous = [] %}
    {% for node in built %}{% do previous.append(pvmart.existing_relation(node, '__previous')) %}{% endfor %}
    {% do pvmart.drop_relations(previous | select | list) %}
{% endmacro %}

{% macro drop_relations(relations) %}
    {% do pvmart.change_relations(drop=relations) %}
{% endmacro %}
