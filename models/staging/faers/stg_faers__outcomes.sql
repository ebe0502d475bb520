select
    {{ faers_report_key() }} as report_key,
    upper(outc_cod) as outcome
from {{ input_table('faers_outc') }}
where outc_cod is not null
