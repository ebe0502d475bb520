select * from {{ ref('stg_audit__rejected_rows') }}
order by file, line
