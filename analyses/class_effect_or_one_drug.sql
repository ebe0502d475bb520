-- Is gastrointestinal bleeding reported with every anticoagulant, or mostly with one?
select
    scores.dataset,
    scores.drug,
    scores.n_both,
    scores.ror,
    scores.ror_lower,
    scores.ror_upper
from {{ ref('group_signals') }} as scores
inner join {{ ref('drug_groups') }} as members on scores.drug = members.drug
where members.group_name = 'anticoagulants'
    and scores.event = 'gastrointestinal bleeding'
    and scores.event_level = 'group'
order by scores.dataset asc, scores.ror desc
