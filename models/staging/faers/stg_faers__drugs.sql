select
    {{ faers_report_key() }} as report_key,
    drug_seq,
    upper(role_cod) as role,
    coalesce(drugname, prod_ai) as name,
    prod_ai as substances,
    upper(dechal) as dechallenge,
    upper(rechal) as rechallenge
from {{ input_table('faers_drug') }}
