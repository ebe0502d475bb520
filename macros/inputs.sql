{# Where landed files are kept: beside the warehouse, unless a var says otherwise. #}
{% macro work_folder() -%}
    {{ return(var('work_folder', none) or target.get('path', 'pvmart') ~ '.work') }}
{%- endmacro %}


{# An input table: the model or table that `input_tables` names for it, or else the landed files. #}
{% macro input_table(name) -%}
    {%- do ref('landed_files') -%}
    {%- set supplied = var('input_tables').get(name) -%}
    {%- if not supplied -%}
        {{ pvmart.read_parquet_folder(pvmart.work_folder() ~ '/landed/' ~ name) }}
    {%- elif '.' in supplied -%}
        {{ supplied }}
    {%- else -%}
        {{ ref(supplied) }}
    {%- endif -%}
{%- endmacro %}


{# Results from the synthetic demo and from users' data must never share a warehouse. #}
{% macro refuse_mixed_warehouse(is_synthetic) %}
    {% if execute and flags.WHICH in ('run', 'build') and load_relation(this) %}
        {% set was_synthetic = run_query('select is_synthetic from ' ~ this)[0][0] %}
        {% if is_synthetic and not was_synthetic %}
            {% do exceptions.raise_compiler_error(
                'This warehouse was built from your data, and the demo would overwrite it. '
                ~ 'Set PVMART_DATA to your data folder, or unset PVMART_DATABASE.'
            ) %}
        {% elif was_synthetic and not is_synthetic %}
            {% do exceptions.raise_compiler_error(
                'This warehouse holds the synthetic demo. Delete it, or set PVMART_DATABASE to '
                ~ 'another file, before building from your data.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
