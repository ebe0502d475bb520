{# `build_info` says which inputs, settings and program built the results, and how the build ended. #}

{% macro describe_build(previous, built) %}
    {% set meta = pvmart.own_node('stg_audit__files').config.meta %}
    {% set info = {
        'version': meta.version,
        'dbt_version': dbt_version,
        'is_synthetic': pvmart.is_demo() | lower
    } %}
    {% for name in meta.settings %}
        {# YAML reads 2024-07-01 as a date, which JSON lacks. #}
        {% set value = var(name) | string if var(name) is not none and var(name).isoformat is defined else var(name) %}
        {% do info.update({'setting.' ~ name: tojson(value)}) %}
    {% endfor %}
    {% for file, status, checksum, program in run_query(
        'select file, status, checksum, program from ' ~ source('audit', 'files')
    ) %}
        {% if program %}{% do info.update({'program': program}) %}{% endif %}
        {% if status == 'loaded' %}{% do info.update({'input.' ~ file: checksum}) %}{% endif %}
    {% endfor %}

    {% set fingerprint = local_md5(tojson(info, sort_keys=true)) %}
    {% set plan = pvmart.build_plan() %}
    {# A supplied table has no checksum, so whenever it is read it may have changed. #}
    {% set has_new_rows = 'input_tables' in built | map(attribute='name') %}
    {% set is_same = previous.get('fingerprint') == fingerprint and not plan and not has_new_rows %}
    {% set stale = fromjson(previous.models_out_of_date) if is_same else
        pvmart.own_nodes('model') | map(attribute='name') | reject('in', plan.get('current', [])) | list %}
    {# Models finish parents first. A model built on a stale parent is stale too. #}
    {% for node in built if node.name in stale %}
        {% if not node.refs | rejectattr('package') | map(attribute='name') | select('in', stale) | list %}
            {% do stale.remove(node.name) %}
        {% endif %}
    {% endfor %}
    {{ return(dict(
        info,
        status='partial' if stale else 'finished',
        fingerprint=fingerprint,
        tables=tojson(pvmart.table_names()),
        macros=tojson(pvmart.macro_names()),
        models_out_of_date=tojson(stale | sort)
    )) }}
{% endmacro %}

{% macro build_info_node() %}
    {{ return(dict(pvmart.own_node('load_audit'), alias='build_info')) }}
{% endmacro %}

{% macro read_build_info() %}
    {% set relation, info = pvmart.existing_relation(pvmart.build_info_node()), {} %}
    {% for row in (run_query('select name, value from ' ~ relation) if relation else []) %}
        {% do info.update({row[0]: row[1]}) %}
    {% endfor %}
    {{ return(info) }}
{% endmacro %}

{% macro write_build_info(info) %}
    {% set rows %}
        select name, value from (values
            {%- for name, value in info | dictsort %}
            ({{ pvmart.quote_text(name) }}, {{ pvmart.quote_text(value) }}){{ ',' if not loop.last }}
            {%- endfor %}
        ) as info (name, value)
    {% endset %}
    {% do pvmart.replace_table(pvmart.build_info_node(), rows) %}
{% endmacro %}
