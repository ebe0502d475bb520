{%- set data_folder = env_var('PVMART_DATA', '') -%}
{%- set has_input_tables = var('input_tables') | length > 0 -%}
{%- set is_root_project = project_name == 'pvmart' -%}
{%- set is_synthetic = is_root_project and not data_folder and not has_input_tables -%}
{%- do refuse_mixed_warehouse(is_synthetic) -%}

select
    {{ quote_text(data_folder) }} as data_folder,
    {{ quote_text(work_folder()) }} as work_folder,
    {{ quote_text(var('date_order')) }} as date_order,
    {{ has_input_tables | lower }} as has_input_tables,
    {{ is_synthetic | lower }} as is_synthetic
