{{ config(severity='warn') }}

-- This puts the warnings in dbt's own count. The lines just above its summary say what they are.
select * from {{ ref('build_warnings') }}
