sources:
  - name: reports
    schema: "{{ target.schema }}_work"
    description: Your own reports, from `reports/` or the var `input_tables`.
    tables:
      - name: flat_reports
        identifier: input_flat_reports
        description: One row per report, drug and event.
      - name: flat_reports_extras
        identifier: input_flat_reports_extras
        description: One row per report, further column and value.
