models:
  - name: int_record_findings
    description: >
      One row per table of health records and finding. It stops the build, before any result
      changes, if the tables do not belong together.
  - name: int_patients
    description: One row per patient, from OMOP or plain tables.
    columns:
      - name: patient_key
        data_tests: [unique]
  - name: int_observation_periods
    description: One row per unbroken period in which a patient's events would have been recorded.
  - name: int_ehr_drug_spellings
    description: One row per drug name as written, or per OMOP drug concept and its ingredient.
  - name: int_ehr_drug_ingredients
    description: One row per spelling of a prescribed drug, and ingredient.
    config:
      meta:
        map_drug_names: "{{ var('map_drug_names') | as_bool }}"
  - name: int_ehr_drugs
    description: One row per prescribed ingredient.
  - name: int_prescriptions
    description: >
      One row per prescription to a known patient, and ingredient. `end_date` is NULL where the
      record gives neither an end nor a supply.
  - name: int_ehr_codes
    description: >
      One row per way in which an event is coded (`code_key`), with its event. In OMOP, `code` is
      the standard concept's, and `source_code` is what the site recorded. Concept 0 has no event.
  - name: int_ehr_codings
    description: One row per `code_key` and code that it can be looked up by, reduced to its stem.
  - name: int_ehr_events
    description: One row per event in the health records.
  - name: int_clinical_events
    description: >
      One row per coded record of a known patient. `code_key` leads to its source code. `event_key`
      is NULL for OMOP's concept 0, which is no event but may have a usable source code.
