{# The condition is true, and not NULL, on every row. #}
{% test holds(model, condition) %}
    select 1 as failure
    from {{ model }}
    where ({{ condition }}) is not true
{% endtest %}
