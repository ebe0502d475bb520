select
    cases.dataset,
    cases.report_id,
    cases.case_id,
    cases.exclusion as reason,
    originals.report_id as duplicate_of
from {{ ref('core_cases') }} as cases
left join {{ ref('core_cases') }} as originals on cases.original_key = originals.report_key
where cases.exclusion is not null
