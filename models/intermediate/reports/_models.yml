models:
  - name: int_faers_cases
    description: One row per FAERS case, in its latest version, dated by its first arrival.
  - name: int_vaers_cases
    description: One row per VAERS id.
  - name: int_flat_cases
    description: One row per report in a flat file. A detail on which its rows disagree is unknown.
  - name: int_cases
    description: One row per case of any dataset, counted or not, with the standard covariates.
    data_tests:
      - grain: {arguments: {columns: [report_key]}}
      - grain: {arguments: {columns: [dataset, report_id]}}
  - name: int_drug_mentions
    description: One row per drug line of any report version, as it was spelled.
  - name: int_event_mentions
    description: One row per event line of any report version, as it was spelled.
  - name: int_case_drugs
    description: One row per case and ingredient, in its strongest role.
  - name: int_case_events
    description: One row per case and event term.
  - name: int_screened_cases
    description: One row per case, with its stratum and the reason, if any, that it does not count.
  - name: int_counted_reports
    description: One row per report that counts.
