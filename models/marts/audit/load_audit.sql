with

files as (select * from {{ ref('landed_files') }}),

settings as (select * from {{ ref('input_settings') }}),

tallies as (
    select
        file,
        input_table,
        rows_loaded,
        rows_rejected
    from files
    where status != 'table'

    {% for name in var('input_tables') if supplied_plan(name) %}
        union all

        select
            {{ quote_text(var('input_tables')[name]) }} as file,
            {{ quote_text(name) }} as input_table,
            count(*) filter (where is_readable) as rows_loaded,
            count(*) filter (where not is_readable) as rows_rejected
        from ({{ supplied_rows(name, supplied_plan(name)) }}) as supplied
    {% endfor %}
)

select
    files.file,
    files.input_table,
    files.status,
    tallies.rows_loaded + tallies.rows_rejected as rows_read,
    tallies.rows_loaded,
    tallies.rows_rejected,
    files.rows_repaired,
    files.values_unreadable,
    files.size_bytes,
    files.checksum,
    settings.is_synthetic
from files
inner join tallies
    on files.file = tallies.file and files.input_table is not distinct from tallies.input_table
cross join settings
order by files.file
