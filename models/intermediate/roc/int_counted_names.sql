with

{% for source in ['report', 'ehr'] %}
    {{ source }}_keys as (select item_key from {{ ref('int_' ~ source ~ '_margins') }}),
{% endfor %}

in_reports as (
    {% for side in ['drug', 'event'] %}
        select
            dataset,
            '{{ side }}' as side,
            {{ side }} as name,
            cast(null as bigint) as record_key
        from {{ ref('int_' ~ side ~ 's') }}
        where {{ side }}_key in (select report_keys.item_key from report_keys)
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select * from in_reports

union all

select
    labels.dataset,
    labels.side,
    labels.name,
    labels.own_key as record_key
from {{ ref('int_ehr_labels') }} as labels
where labels.item_key in (select ehr_keys.item_key from ehr_keys)
