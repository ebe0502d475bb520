with

labels as (select * from {{ ref('int_ehr_labels') }}),

group_windows as (
    select * from {{ ref('int_exposure_windows') }}
    where is_group
),

counts as (
    {{ count_in_windows(ref('int_exposure_windows'), 'drug_key', ref('int_ehr_event_groups')) }}
    union all
    {{ count_in_windows('group_windows', 'drug_key') }}
),

together as (
    select
        drug_key,
        event_key,
        n_reports as n_both
    from counts
),

pairs as ({{ pair_counts('together', ref('int_ehr_group_margins')) }}),

members as (
    select
        labels.item_key as group_key,
        {{ hash_key(['labels.dataset', 'sets.drug_key']) }} as drug_key
    from {{ ref('int_ehr_drug_sets') }} as sets
    inner join labels on sets.set_key = labels.own_key and labels.side = 'drug'
    where sets.level != 'reported'
),

member_reports as (
    select
        members.group_key,
        cast(sum(margins.n_reports) as bigint) as n_drug
    from members
    inner join {{ ref('int_ehr_margins') }} as margins
        on members.drug_key = margins.item_key and margins.side = 'drug'
    group by members.group_key
),

all_pairs as (
    select * from together
    union all
    select
        drug_key,
        event_key,
        n_both
    from {{ ref('int_ehr_pairs') }}
),

member_pairs as (
    select
        members.group_key,
        all_pairs.event_key,
        cast(sum(all_pairs.n_both) as bigint) as n_both
    from members
    inner join all_pairs on members.drug_key = all_pairs.drug_key
    group by members.group_key, all_pairs.event_key
)

-- A group's reports, one a patient, stand in for its members' reports. Left in, those would count
-- among the "other drugs" that the group is compared with.
select
    pairs.drug_key,
    pairs.event_key,
    pairs.n_both,
    pairs.n_drug,
    pairs.n_event + coalesce(pairs.n_both - member_pairs.n_both, 0) as n_event,
    pairs.n_total + coalesce(pairs.n_drug - member_reports.n_drug, 0) as n_total
from pairs
left join member_reports on pairs.drug_key = member_reports.group_key
left join member_pairs
    on pairs.drug_key = member_pairs.group_key and pairs.event_key = member_pairs.event_key
order by pairs.drug_key, pairs.event_key
