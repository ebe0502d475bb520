host:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: host.duckdb
      threads: 2
