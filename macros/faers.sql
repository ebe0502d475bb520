{# FDA can publish a `primaryid` again in a later quarter, so its rows are keyed by both. #}
{% macro faers_report_key() -%}
    primaryid * 1000 + quarter_number
{%- endmacro %}
