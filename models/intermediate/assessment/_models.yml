models:
  - name: int_watched_pairs
    description: One row per dataset of reports and watched pair.
