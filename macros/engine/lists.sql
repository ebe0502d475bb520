{# An aggregate: the group's values as one text, in the order of `order_by`. NULLs are left out. #}
{% macro join_in_order(value, order_by, separator=', ') -%}
    {{ adapter.dispatch('join_in_order', 'pvmart')(value, order_by, pvmart.quote_text(separator)) }}
{%- endmacro %}

{% macro default__join_in_order(value, order_by, separator) -%}
    string_agg({{ value }}, {{ separator }} order by {{ order_by }})
{%- endmacro %}

{% macro spark__join_in_order(value, order_by, separator) -%}
    nullif(array_join(
        transform(
            array_sort(collect_list(struct({{ order_by }}, {{ value }} as item))), x -> x.item
        ),
        {{ separator }}
    ), '')
{%- endmacro %}

{# A query with one row for each whole number `n` from `first` to `last`. #}
{% macro whole_numbers(first, last) -%}
    select cast(numbers.n as int) as n from range({{ first }}, {{ last + 1 }}) as numbers (n)
{%- endmacro %}

{# In a select list: one row for each item of a list. #}
{% macro each_item(list) -%}
    {{ adapter.dispatch('each_item', 'pvmart')(list) }}
{%- endmacro %}

{% macro default__each_item(list) -%}
    unnest({{ list }})
{%- endmacro %}

{% macro spark__each_item(list) -%}
    explode({{ list }})
{%- endmacro %}

{# In a select list: one row for each of some SQL expressions. #}
{% macro each_of(expressions) -%}
    {{ adapter.dispatch('each_of', 'pvmart')(expressions | join(', ')) }}
{%- endmacro %}

{% macro default__each_of(expressions) -%}
    unnest([{{ expressions }}])
{%- endmacro %}

{% macro spark__each_of(expressions) -%}
    explode(array({{ expressions }}))
{%- endmacro %}

{# An aggregate: the different values in order, as one text. NULL if there is none. #}
{% macro join_distinct(value, separator) -%}
    nullif({{ adapter.dispatch('join_distinct', 'pvmart')(value, pvmart.quote_text(separator)) }}, '')
{%- endmacro %}

{% macro default__join_distinct(value, separator) -%}
    array_to_string(list_sort(list_distinct(list({{ value }}))), {{ separator }})
{%- endmacro %}

{% macro spark__join_distinct(value, separator) -%}
    array_join(array_sort(collect_set({{ value }})), {{ separator }})
{%- endmacro %}
