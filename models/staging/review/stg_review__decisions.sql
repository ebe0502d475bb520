-- A review sheet has a row for every pair, and most are left blank.
with

written as (
    select * from {{ source('review', 'decisions') }}
    where status is not null or comment is not null
),

faults as (
    select
        concat(
            source_file, ': the decision on ', drug, ' with ', event, ' has no date in decided_on.'
        ) as message
    from written
    where status is not null and decided_on is null
),

named as (
    select
        lower(dataset) as dataset_name,
        {{ clean_name('drug') }} as drug_name,
        event as event_name,
        status,
        decided_on,
        {{ replace_all('recorded_at', '[^0-9]', '') }} as time_digits,
        reviewer,
        comment,
        data_through,
        n_both,
        n_fatal,
        ic_lower,
        source_file
    from written
    where {{ none_of('faults') }}
)

-- A sheet that was saved twice holds each decision once.
select
    dataset_name,
    drug_name,
    event_name,
    status,
    decided_on,
    reviewer,
    comment,
    data_through,
    n_both,
    n_fatal,
    max(ic_lower) as ic_lower,
    min(source_file) as file,
    coalesce(
        time_digits < max(time_digits) over (
            partition by dataset_name, drug_name, event_name, decided_on
        ),
        false
    ) as is_corrected
from named
group by
    dataset_name, drug_name, event_name, status, decided_on, time_digits, reviewer, comment,
    data_through, n_both, n_fatal
