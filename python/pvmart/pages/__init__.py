"""The pages that `pvmart serve` shows and `pvmart report` writes. They work out no statistics."""
