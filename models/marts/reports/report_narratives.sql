select distinct
    cases.dataset,
    cases.report_id,
    narratives.value as narrative
from ({{ source_details('narrative') }}) as narratives
inner join {{ counted_reports() }} as cases on narratives.report_key = cases.report_key
