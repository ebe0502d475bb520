"""Plain DuckDB scripts: the least work that each job needs, with no cleaning or statistics."""
