{#
    `build_info` says which inputs, settings and version built the results, and whether the last
    build finished. Hooks write it, because a model cannot see how the build ends.
#}

{% macro start_build() %}
    {% if pvmart.is_building() %}
        {% do pvmart.refuse_shadowed_models() %}
        {% do pvmart.refuse_mixed_warehouse() %}
        {% do pvmart.load_seeds() %}
        {% do pvmart.define_if_for_older_clients() %}
        {% set info = pvmart.read_build_info() %}
        {# After a kill, there is no telling which tables were replaced. #}
        {% if info.get('status') == 'unfinished' %}{% do info.pop('fingerprint', none) %}{% endif %}
        {% do pvmart.write_build_info(dict(
            info, status='unfinished', is_synthetic=pvmart.is_demo() | lower
        )) %}
    {% endif %}
{% endmacro %}


{% macro end_build(results) %}
    {% if pvmart.is_building() %}
        {% set previous, info = pvmart.read_build_info(), pvmart.describe_build() %}
        {% set fingerprint = local_md5(tojson(info, sort_keys=true)) %}
        {% set models = pvmart.own_nodes('model') | map(attribute='name') | list %}
        {% set is_same = previous.get('fingerprint') == fingerprint %}
        {% set stale = fromjson(previous.models_out_of_date) if is_same else models %}

        {# Results arrive parents first. A model built on a stale parent is stale too. #}
        {% set own = results | selectattr('node.package_name', '==', 'pvmart') | list %}
        {% for result in own if result.status == 'success' and result.node.name in stale %}
            {% set parents = result.node.refs | rejectattr('package') | map(attribute='name') %}
            {% if not parents | select('in', stale) | list %}
                {% do stale.remove(result.node.name) %}
            {% endif %}
        {% endfor %}

        {% set has_failed = own | selectattr('status', 'in', ['error', 'fail', 'skipped']) | list %}
        {% do pvmart.write_build_info(dict(
            info,
            status='failed' if has_failed else 'partial' if stale else 'finished',
            fingerprint=fingerprint,
            models_out_of_date=tojson(stale | sort)
        )) %}
    {% endif %}
{% endmacro %}


{% macro describe_build() %}
    {% set meta = pvmart.own_node('input_settings').config.meta %}
    {% set info = {
        'version': meta.version, 'dbt_version': dbt_version, 'is_synthetic': pvmart.is_demo() | lower
    } %}
    {% for name in meta.settings %}
        {% do info.update({'setting.' ~ name: tojson(var(name))}) %}
    {% endfor %}
    {% set files = pvmart.existing_relation(pvmart.own_node('landed_files')) %}
    {% if files %}
        {% for row in run_query('select file, checksum from ' ~ files ~ ' where checksum is not null') %}
            {% do info.update({'input.' ~ row[0]: row[1]}) %}
        {% endfor %}
    {% endif %}
    {{ return(info) }}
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
