models:
  - name: core_cases
    description: >
      One row per case of any dataset, with its covariates, its stratum, and the reason, if any,
      that it does not count.
    data_tests:
      - grain: {arguments: {columns: [report_key]}}
      - grain: {arguments: {columns: [dataset, report_id]}}
    columns:
      - {name: dataset, data_type: string}
      - {name: report_key, data_type: bigint}
      - {name: report_id, data_type: string}
      - {name: case_id, data_type: string}
      - {name: n_versions, data_type: bigint}
      - {name: is_deleted, data_type: boolean}
      - {name: received_date, data_type: date}
      - {name: received_date_precision, data_type: string}
      - {name: event_date, data_type: date}
      - {name: event_date_precision, data_type: string}
      - {name: age, data_type: double}
      - {name: sex, data_type: string}
      - {name: country, data_type: string}
      - {name: reporter, data_type: string}
      - {name: report_type, data_type: string}
      - {name: is_serious, data_type: boolean}
      - {name: is_fatal, data_type: boolean}
      - {name: is_life_threatening, data_type: boolean}
      - {name: is_hospitalized, data_type: boolean}
      - {name: is_disabling, data_type: boolean}
      - {name: weight_kg, data_type: double}
      - {name: sender, data_type: string}
      - {name: literature_reference, data_type: string}
      - {name: year, data_type: int}
      - {name: age_group, data_type: string}
      - {name: n_pairs, data_type: bigint}
      - {name: has_primary, data_type: boolean}
      - {name: stratum_key, data_type: bigint}
      - {name: exclusion, data_type: string}
      - {name: original_key, data_type: bigint}
  - name: core_case_matches
    description: >
      One row per pair of cases that are probably one. The other is the one to keep.
    data_tests:
      - grain: {arguments: {columns: [report_key, other_key]}}
    columns:
      - {name: dataset, data_type: string}
      - {name: report_key, data_type: bigint}
      - {name: other_key, data_type: bigint}
      - {name: score, data_type: double}
      - {name: is_exact, data_type: boolean}
      - {name: same_event_date, data_type: boolean}
      - {name: same_age, data_type: boolean}
      - {name: same_sex, data_type: boolean}
      - {name: same_country, data_type: boolean}
      - {name: n_shared_drugs, data_type: bigint}
      - {name: n_shared_events, data_type: bigint}
      - {name: n_unshared_terms, data_type: bigint}
      - {name: is_excluded, data_type: boolean}
  - name: core_case_drugs
    description: One row per case and ingredient, in its strongest role.
    columns:
      - {name: report_key, data_type: bigint}
      - {name: drug_key, data_type: bigint}
      - {name: role_rank, data_type: int}
      - {name: is_repeated, data_type: boolean, description: Whether the case lists it more than once.}
      - {name: is_counted, data_type: boolean}
  - name: core_case_events
    description: One row per case and event term.
    columns:
      - {name: report_key, data_type: bigint}
      - {name: event_key, data_type: bigint}
  - name: core_case_drug_uses
    description: >
      One row per report, suspected drug, course and indication, with the course's start and the
      results of stopping and restarting it. Route, dose and form are the source's own words, in
      lower case.
    columns:
      - {name: report_key, data_type: bigint}
      - {name: drug_key, data_type: bigint}
      - {name: start_date, data_type: date}
      - {name: is_start_exact, data_type: boolean}
      - {name: dechallenge, data_type: string}
      - {name: rechallenge, data_type: string}
      - {name: indication, data_type: string}
      - {name: indication_key, data_type: bigint}
      - {name: route, data_type: string}
      - {name: dose, data_type: string}
      - {name: form, data_type: string}
      - {name: maker, data_type: string}
      - {name: lot, data_type: string}
      - {name: dose_number, data_type: string}
  - name: core_case_attributes
    description: >
      One row per case and value of a further covariate, such as a flat file's own column.
    columns:
      - {name: dataset, data_type: string}
      - {name: report_key, data_type: bigint}
      - {name: covariate, data_type: string}
      - {name: value, data_type: string}
