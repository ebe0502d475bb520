select * from {{ ref('int_record_findings') }}
order by record_table, finding
