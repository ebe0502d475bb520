pvmart:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      # `pvmart build` sets PVMART_DRAFT to the copy that it works on.
      path: >-
        {{ env_var('PVMART_DRAFT', '')
           or env_var('PVMART_DATABASE', '')
           or (env_var('PVMART_DATA', '') and env_var('PVMART_DATA') ~ '/pvmart.duckdb')
           or 'demo.duckdb' }}
      threads: 2
      plugins:
        - module: pvmart.preflight
      config_options:
        autoinstall_known_extensions: false
        # Analysts' SQL tools lag behind DuckDB, so write the format that 1.2 can open.
        storage_compatibility_version: v1.2.0
      settings:
        # Trying this on every text column takes a quarter of the time to write a large table.
        disabled_compression_methods: fsst
        # On all of FAERS, this groups a whole table before the join that would have shrunk it.
        disabled_optimizers: partial_aggregate_pushdown
