select
    matches.dataset,
    coalesce(one.case_id, one.report_id) as case_id,
    coalesce(other.case_id, other.report_id) as other_case_id,
    matches.score,
    matches.is_excluded,
    matches.same_event_date,
    matches.same_age,
    matches.same_sex,
    matches.same_country,
    matches.n_shared_drugs,
    matches.n_shared_events,
    matches.n_unshared_terms
from {{ ref('core_case_matches') }} as matches
inner join {{ ref('core_cases') }} as one on matches.report_key = one.report_key
inner join {{ ref('core_cases') }} as other on matches.other_key = other.report_key
