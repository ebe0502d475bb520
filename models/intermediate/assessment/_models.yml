models:
  - name: int_watched_pairs
    description: One row per dataset of reports and watched pair.
    config: {meta: {analyst_macros: [create_population, create_disproportionality]}}
  - name: int_report_totals
    description: >
      The counted reports of each kind (stratum, month, reporter and so on) and, in the rows with a
      `drug_key`, those that list each drug. With these, a question about a pair in a whole dataset
      visits only the reports that have its drug or its event.
  - name: int_regression_cells
    description: >
      One row per watched pair, age group, sex, year and pattern of the drug, the event and the
      pair's commonest other drugs, with its number of reports.
  - name: int_regressions
    description: One row per watched pair, with its ROR by logistic regression.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
