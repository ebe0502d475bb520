-- Which watched signals do the health records fail to show, and might lawyers or the indication
-- explain them? `no signal` leaves out the pairs that the records have too few cases to judge.
select
    profiles.dataset,
    profiles.drug,
    profiles.event,
    profiles.n_both,
    profiles.share_from_lawyers,
    profiles.share_event_is_indication
from {{ ref('signal_profiles') }} as profiles
inner join {{ ref('evidence') }} as verdicts
    on profiles.drug = verdicts.drug and profiles.event = verdicts.outcome
group by all
having bool_or(verdicts.dataset = profiles.dataset and verdicts.verdict = 'signal')
    and bool_or(verdicts.source = 'health records' and verdicts.verdict = 'no signal')
order by profiles.share_from_lawyers desc
