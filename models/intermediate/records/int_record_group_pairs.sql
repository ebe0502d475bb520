with

group_windows as (
    select * from {{ ref('int_exposure_windows') }}
    where is_group
),

together as (
    {{ count_in_windows(ref('int_exposure_windows'), 'drug_key', record_event_groups(), 'n_both') }}
    union all
    {{ count_in_windows('group_windows', 'drug_key', name='n_both') }}
),

pairs as (
    {{ pair_counts(
        'together', ref('int_record_group_margins'), has_dataset=true, is_sorted=false
    ) }}
),

members as (
    select * from {{ record_drug_members() }} as members
    where level != 'reported'
),

member_reports as (
    select
        margins.dataset,
        members.concept_key,
        cast(sum(margins.n_reports) as bigint) as n_drug
    from members
    inner join {{ ref('int_record_margins') }} as margins on members.member_key = margins.item_key
    group by margins.dataset, members.concept_key
),

all_pairs as (
    select * from together
    union all
    select
        dataset,
        drug_key,
        event_key,
        n_both
    from {{ ref('int_record_pairs') }}
),

member_pairs as (
    select
        all_pairs.dataset,
        members.concept_key,
        all_pairs.event_key,
        cast(sum(all_pairs.n_both) as bigint) as n_both
    from members
    inner join all_pairs on members.member_key = all_pairs.drug_key
    group by all_pairs.dataset, members.concept_key, all_pairs.event_key
)

-- A group's reports, one a patient, stand in for its members' reports. Left in, those would count
-- among the "other drugs" that the group is compared with.
select
    pairs.dataset,
    pairs.drug_key,
    pairs.event_key,
    pairs.n_both,
    pairs.n_drug,
    pairs.n_event + coalesce(pairs.n_both - member_pairs.n_both, 0) as n_event,
    pairs.n_total + coalesce(pairs.n_drug - member_reports.n_drug, 0) as n_total
from pairs
left join member_reports
    on pairs.dataset = member_reports.dataset and pairs.drug_key = member_reports.concept_key
left join member_pairs
    on pairs.dataset = member_pairs.dataset
    and pairs.drug_key = member_pairs.concept_key
    and pairs.event_key = member_pairs.event_key
order by pairs.dataset, pairs.drug_key, pairs.event_key
