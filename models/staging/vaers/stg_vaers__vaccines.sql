select
    -vaers_id as report_key,
    vax_name as name,
    vax_type as vaccine_type
from {{ input_table('vaers_vax') }}
