-- Which watched pairs should be read first: the most deaths, and the most positive rechallenges?
select
    dataset,
    drug,
    event,
    count(*) as n_reports,
    count(*) filter (where is_fatal) as n_fatal,
    count(*) filter (where is_rechallenge_positive) as n_positive_rechallenges
from {{ ref('signal_cases') }}
group by dataset, drug, event
order by n_fatal desc, n_positive_rechallenges desc
