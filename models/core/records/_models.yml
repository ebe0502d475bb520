models:
  - name: core_record_findings
    description: >
      One row per table of health records and finding. It stops the build if the tables do not
      belong together.
    columns:
      - {name: record_table, data_type: string}
      - {name: finding, data_type: string}
      - {name: n_rows, data_type: bigint}
      - {name: is_rejected, data_type: boolean}
      - {name: fact, data_type: string}
  - name: core_patients
    description: One row per patient, from OMOP or plain tables.
    data_tests:
      - grain: {arguments: {columns: [patient_key]}}
    columns:
      - {name: patient_key, data_type: bigint}
      - {name: patient_id, data_type: string}
      - {name: birth_year, data_type: int}
      - {name: birth_date, data_type: date}
      - {name: sex, data_type: string}
  - name: core_observation_periods
    description: >
      One row per unbroken period in which a patient's events would have been recorded. It ends at
      death. `has_stated_starts` is false throughout if the data gives no period a start.
    columns:
      - {name: patient_key, data_type: bigint}
      - {name: start_date, data_type: date}
      - {name: end_date, data_type: date}
      - {name: has_stated_starts, data_type: boolean}
  - name: core_prescriptions
    description: >
      One row per prescription to a known patient, and ingredient. `end_date` is NULL where the
      record gives neither an end nor a supply. A topical or flush product is no exposure, unless
      `systemic_only` is false.
    columns:
      - {name: patient_key, data_type: bigint}
      - {name: drug_key, data_type: bigint}
      - {name: spelling_key, data_type: bigint}
      - {name: start_date, data_type: date}
      - {name: end_date, data_type: date}
      - {name: is_exposure, data_type: boolean}
  - name: core_codes
    description: >
      One row per way in which an event is coded (`code_key`), with its event. In OMOP, `code` is
      the standard concept's, and `source_code` is what the site recorded. Concept 0 has no event.
    columns:
      - {name: code_key, data_type: bigint}
      - {name: event, data_type: string}
      - {name: description, data_type: string}
      - {name: code, data_type: string}
      - {name: code_system, data_type: string}
      - {name: source_code, data_type: string}
      - {name: source_code_system, data_type: string}
      - {name: concept_id, data_type: bigint}
      - {name: event_key, data_type: bigint}
      - {name: n_rows, data_type: bigint}
      - {name: is_usual, data_type: boolean}
  - name: core_clinical_events
    description: >
      One row per coded record of a known patient. `code_key` leads to its source code. `event_key`
      is NULL for OMOP's concept 0, which is no event but may have a usable source code.
    columns:
      - {name: patient_key, data_type: bigint}
      - {name: event_key, data_type: bigint}
      - {name: code_key, data_type: bigint}
      - {name: event_date, data_type: date}
      - {name: visit_id, data_type: string}
