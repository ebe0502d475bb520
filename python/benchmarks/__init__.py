"""Times the product beside plain DuckDB. Run with `make bench`, on an otherwise idle machine."""
