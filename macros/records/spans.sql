{# Joins the spans (start_date, end_date) that overlap or touch, within each value of `keys`. #}
{% macro merge_spans(spans, keys) -%}
    {%- set keys = keys | join(', ') -%}
    with openings as (
        select
            {{ keys }},
            start_date,
            max(end_date) over (
                partition by {{ keys }} order by start_date, end_date
                rows between unbounded preceding and 1 preceding
            ) as previous_end,
            max(end_date) over (
                partition by {{ keys }} order by start_date, end_date
                rows between unbounded preceding and unbounded following
            ) as last_end
        from {{ spans }}
    )

    select
        {{ keys }},
        start_date,
        coalesce(
            lead(previous_end) over (partition by {{ keys }} order by start_date), last_end
        ) as end_date
    from openings
    where previous_end is null or start_date - 1 > previous_end
{%- endmacro %}
