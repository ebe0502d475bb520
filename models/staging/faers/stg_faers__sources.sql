select
    {{ faers_report_key() }} as report_key,
    upper(rpsr_cod) as report_source
from {{ input_table('faers_rpsr') }}
where rpsr_cod is not null
