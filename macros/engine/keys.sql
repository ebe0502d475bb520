{# A 64-bit key that depends only on the values, so that tables built at different times agree. #}
{% macro hash_key(values) -%}
    {{ adapter.dispatch('hash_key', 'pvmart')(values | join(', ')) }}
{%- endmacro %}

{% macro default__hash_key(values) -%}
    cast(hash({{ values }}) >> 1 as bigint)
{%- endmacro %}

{% macro spark__hash_key(values) -%}
    xxhash64(to_json(struct({{ values }})))
{%- endmacro %}
