select
    {{ quote_text(env_var('PVMART_DATA', '')) }} as data_folder,
    {{ quote_text(work_folder()) }} as work_folder,
    {{ quote_text(var('date_order')) }} as date_order,
    {{ (var('input_tables') | length > 0) | lower }} as has_input_tables,
    {{ is_demo() | lower }} as is_synthetic
