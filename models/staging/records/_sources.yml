sources:
  - name: ehr
    schema: "{{ target.schema }}_work"
    description: Plain health records, from `ehr/` or the var `input_tables`.
    tables:
      - name: patients
        identifier: input_ehr_patients
        description: One row per patient and period of registration.
      - name: prescriptions
        identifier: input_ehr_prescriptions
        description: One row per prescription.
      - name: events
        identifier: input_ehr_events
        description: One row per coded event.
      - name: visits
        identifier: input_ehr_visits
        description: One row per visit.
      - name: labs
        identifier: input_ehr_labs
        description: One row per test result.
      - name: transfusions
        identifier: input_ehr_transfusions
        description: One row per transfusion.
      - name: icd_names
        identifier: input_icd_names
        description: One row per code of ICD-10, ICD-10-CM and ICD-9-CM, if there are plain events.
  - name: omop
    schema: "{{ target.schema }}_work"
    description: An OMOP database, from `omop/` or the var `input_tables`.
    tables:
      - name: person
        identifier: input_omop_person
        description: The columns of the CDM's `person` that pvmart uses.
      - name: observation_period
        identifier: input_omop_observation_period
        description: The columns of the CDM's `observation_period` that pvmart uses.
      - name: drug_exposure
        identifier: input_omop_drug_exposure
        description: The columns of the CDM's `drug_exposure` that pvmart uses.
      - name: condition_occurrence
        identifier: input_omop_condition_occurrence
        description: The columns of the CDM's `condition_occurrence` that pvmart uses.
      - name: observation
        identifier: input_omop_observation
        description: The columns of the CDM's `observation` that pvmart uses.
      - name: device_exposure
        identifier: input_omop_device_exposure
        description: The columns of the CDM's `device_exposure` that pvmart uses.
      - name: death
        identifier: input_omop_death
        description: The columns of the CDM's `death` that pvmart uses.
      - name: concept
        identifier: input_omop_concept
        description: The columns of the CDM's `concept` that pvmart uses.
      - name: concept_ancestor
        identifier: input_omop_concept_ancestor
        description: The columns of the CDM's `concept_ancestor` that pvmart uses.
      - name: visit_occurrence
        identifier: input_omop_visit_occurrence
        description: The columns of the CDM's `visit_occurrence` that pvmart uses.
      - name: measurement
        identifier: input_omop_measurement
        description: The columns of the CDM's `measurement` that pvmart uses.
      - name: procedure_occurrence
        identifier: input_omop_procedure_occurrence
        description: The columns of the CDM's `procedure_occurrence` that pvmart uses.
      - name: note
        identifier: input_omop_note
        description: The columns of the CDM's `note` that pvmart uses.
