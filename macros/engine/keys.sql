{# A 64-bit key that depends only on the values, so that tables built at different times agree. #}
{% macro hash_key(values) -%}
    {{ adapter.dispatch('hash_key', 'pvmart')(values) }}
{%- endmacro %}

{% macro default__hash_key(values) -%}
    cast(hash({{ values | join(', ') }}) >> 1 as bigint)
{%- endmacro %}

{# xxhash64 skips nulls, and hashes an int and a bigint of one value differently. #}
{% macro spark__hash_key(values) -%}
    shiftrightunsigned(xxhash64(
        {%- for value in values -%}
            coalesce(cast({{ value }} as string), chr(0)){{ ', ' if not loop.last }}
        {%- endfor -%}
    ), 1)
{%- endmacro %}
