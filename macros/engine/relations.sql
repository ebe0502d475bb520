{% macro read_parquet_folder(folder) -%}
    {{ adapter.dispatch('read_parquet_folder', 'pvmart')(folder) }}
{%- endmacro %}

{% macro default__read_parquet_folder(folder) -%}
    {%- set literal = modules.re.sub('([\\[*?])', '[\\1]', folder) -%}
    read_parquet({{ pvmart.quote_text(literal ~ '/*.parquet') }}, hive_partitioning = false)
{%- endmacro %}

{% macro spark__read_parquet_folder(folder) -%}
    parquet.`{{ adapter.shared_folder(folder) | replace('`', '``') }}`
{%- endmacro %}


{# DuckDB names a database after its file, so a view that spells the name out breaks in a copy. #}
{% macro without_database(sql) -%}
    {{ sql | replace(adapter.quote(target.database) ~ '.' ~ '"', '"') }}
{%- endmacro %}

{% macro duckdb__create_view_as(relation, sql) -%}
    {{ dbt.duckdb__create_view_as(relation, pvmart.without_database(sql)) }}
{%- endmacro %}
