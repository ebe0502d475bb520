{# dbt-spark drops a table before it rebuilds it. This one keeps it until the new one is whole. #}
{% materialization table, adapter='pvspark', supported_languages=['sql', 'python'] %}
    {% set relation, existing = this.incorporate(type='table'), load_cached_relation(this) %}
    {% set draft = draft_relation(relation) if existing else relation %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main', language=model.language) -%}
        {%- if model.language == 'python' -%}
{{ compiled_code }}

model(dbtObj(spark.table), spark).write.saveAsTable({{ draft | string | tojson }})
        {%- else -%}
            {{ create_table_as(false, draft, compiled_code) }}
        {%- endif -%}
    {%- endcall %}
    {% if existing %}{% do publish_draft(draft, existing) %}{% endif %}
    {% do apply_grants(relation, config.get('grants'), should_revoke=false) %}
    {% do persist_docs(relation, model) %}
    {{ run_hooks(post_hooks) }}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{% macro draft_relation(relation) %}
    {% set draft = relation.incorporate(path={'identifier': relation.identifier ~ '__draft'}) %}
    {# An interrupted build may have left one. #}
    {% do adapter.drop_relation(draft) %}
    {{ return(draft) }}
{% endmacro %}


{% macro publish_draft(draft, existing) %}
    {% do adapter.cache_added(draft) %}
    {% do adapter.drop_relation(existing) %}
    {% do adapter.rename_relation(draft, existing.incorporate(type='table')) %}
{% endmacro %}


{# dbt-spark's own loader fails on an apostrophe, and turns a null into 'None'. #}
{% macro pvspark__load_csv_rows(model, agate_table) %}
    {% set rows = adapter.select_from_csv(
        agate_table.original_abspath, adapter.get_columns_in_relation(this) | map(attribute='dtype') | list,
        model.config.delimiter
    ) %}
    {% set sql = 'insert into ' ~ this ~ ' ' ~ rows %}
    {% do run_query(sql) %}
    {{ return(sql) }}
{% endmacro %}
