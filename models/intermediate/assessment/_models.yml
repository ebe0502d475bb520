models:
  - name: int_watched_pairs
    description: One row per dataset of reports and watched pair.
    config: {meta: {analyst_macros: [create_population, create_disproportionality]}}
  - name: int_regression_cells
    description: >
      One row per watched pair, age group, sex, year and pattern of the drug, the event and the
      pair's commonest other drugs, with its number of reports.
  - name: int_regressions
    description: One row per watched pair, with its ROR by logistic regression.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
