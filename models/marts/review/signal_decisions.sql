with

decisions as (
    select
        *,
        row_number() over (
            order by
                decided_on, is_corrected desc, {{ status_rank('status') }} desc,
                data_through nulls first, file, dataset_name, drug_name, event_name, reviewer,
                comment, n_both, n_fatal
        ) as place
    from {{ ref('stg_review__decisions') }}
    where status is not null
),

names as ({{ pair_names('decisions') }}),

meanings as ({{ meanings_of('names') }}),

found_drugs as ({{ with_meaning('decisions', 'drug_name', 'drug') }}),

found_pairs as ({{ with_meaning('found_drugs', 'event_name', 'event', has_dataset=true) }}),

found as (
    select * from found_pairs
    where dataset = coalesce(dataset_name, dataset)
),

drug_cases as ({{ cases_with('found', 'drug', 'items.is_counted') }}),

event_cases as ({{ cases_with('found', 'event') }}),

reports as ({{ arrived_reports() }}),

cases as (
    select
        found.place,
        found.dataset,
        found.drug,
        found.event,
        reports.is_fatal,
        coalesce(reports.arrived_by > {{ last_day_seen('found') }}, false) as is_later
    from drug_cases
    inner join event_cases on drug_cases.report_key = event_cases.report_key
    inner join found
        on drug_cases.drug_key = found.drug_key and event_cases.event_key = found.event_key
    inner join reports on drug_cases.report_key = reports.report_key
),

counts as (
    select
        place,
        dataset,
        drug,
        event,
        count(*) as n_both,
        count(*) filter (where is_fatal) as n_fatal,
        count(*) filter (where is_later) as n_both_later,
        count(*) filter (where is_later and is_fatal) as n_fatal_later,
        -- Counts that were written down with no dataset cannot be of several.
        count(*) over (partition by place) = 1 as is_only_match
    from cases
    group by place, dataset, drug, event
),

remembered as ({{ remembered_counts() }}),

-- The counts as they stood come from the file, or the first build that read it, or else the dates.
as_they_stood as (
    select
        {% for count in ['n_both', 'n_fatal'] %}
            coalesce(
                case when counts.is_only_match then decisions.{{ count }} end,
                case when decisions.data_through is null then remembered.{{ count }} end,
                counts.{{ count }} - counts.{{ count }}_later
            ) as {{ count }}_then,
        {% endfor %}
        counts.*
    from counts
    inner join decisions on counts.place = decisions.place
    left join remembered
        on counts.dataset = remembered.dataset
        and {{ same_columns('decisions', 'remembered', ['drug_name', 'event_name', 'decided_on']) }}
)

select
    coalesce(counts.dataset, decisions.dataset_name) as dataset,
    coalesce(counts.drug, decisions.drug_name) as drug,
    coalesce(counts.event, decisions.event_name) as event,
    decisions.status,
    decisions.decided_on,
    decisions.reviewer,
    decisions.comment,
    decisions.data_through,
    {% for count, since in [
        ('n_both', 'n_since_decision'), ('n_fatal', 'n_fatal_since_decision')
    ] %}
        coalesce(counts.{{ count }}_then, decisions.{{ count }}) as {{ count }}_at_decision,
        -- A case may be loaded late, or turn fatal on follow-up, and keep its early date.
        greatest(counts.{{ count }}_later, counts.{{ count }} - counts.{{ count }}_then)
            as {{ since }},
    {% endfor %}
    case when counts.is_only_match is not false then decisions.ic_lower end as ic_lower_at_decision,
    counts.place is not null as is_matched,
    counts.place is not null and decisions.place = max(decisions.place) over (
        partition by counts.dataset, counts.drug, counts.event
    ) as is_current,
    decisions.drug_name as drug_as_written,
    decisions.event_name as event_as_written,
    decisions.file,
    decisions.is_corrected
from decisions
left join as_they_stood as counts on decisions.place = counts.place
