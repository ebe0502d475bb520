{# An expression that stops the query with `message`, which is SQL for a text. #}
{% macro refuse(message) -%}
    {{ adapter.dispatch('refuse', 'pvmart')(message) }}
{%- endmacro %}

{% macro default__refuse(message) -%}
    error({{ message }})
{%- endmacro %}

{% macro spark__refuse(message) -%}
    raise_error({{ message }})
{%- endmacro %}

{# A condition that is true if `faults` has no row, and else stops with its first `message`. #}
{% macro none_of(faults) -%}
    (
        select case
            when min(faults.message) is null then true
            else {{ pvmart.refuse('min(faults.message)') }}
        end
        from {{ faults }} as faults
    )
{%- endmacro %}
