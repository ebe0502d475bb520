select
    {{ quote_text(env_var('PVMART_DATA', '')) }} as data_folder,
    {{ quote_text(work_folder()) }} as work_folder,
    {{ quote_text(var('date_order')) }} as date_order,
    {{ quote_text(describe_supplied_tables()) }} as supplied_tables,
    {{ is_demo() | lower }} as is_synthetic
