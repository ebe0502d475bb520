with

reports as (select * from {{ ref('int_numbered_reports') }}),

sources as (select * from {{ ref('int_feature_sources') }}),

report_values as (
    select
        report_number,
        {{ hash_key(['dataset', 'covariate', 'spelling']) }} as source_key
    from {{ ref('int_report_values') }}
),

drugs as (
    select
        reports.report_number,
        case_drugs.drug_key as source_key
    from {{ ref('int_case_drugs') }} as case_drugs
    inner join reports on case_drugs.report_key = reports.report_key
    where case_drugs.is_counted
),

events as (
    select
        reports.report_number,
        case_events.event_key as source_key
    from {{ ref('int_case_events') }} as case_events
    inner join reports on case_events.report_key = reports.report_key
)

{% for items, kind in [
    ('report_values', 'value'), ('drugs', 'drug'), ('events', 'event'),
    ('drugs', 'drug group'), ('events', 'event group')
] %}
    -- A report with two members of a group has the group once.
    {{ 'select distinct' if 'group' in kind else 'select' }}
        items.report_number,
        sources.feature_id
    from {{ items }} as items
    inner join sources on items.source_key = sources.source_key and sources.kind = '{{ kind }}'
    {{ 'union all' if not loop.last }}
{% endfor %}

-- Permutations read the reports in runs, and so draw for each run only once.
order by report_number
