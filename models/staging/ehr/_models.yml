models:
  - name: stg_ehr__patients
    description: One row per patient and period of registration.
  - name: stg_ehr__prescriptions
    description: One row per prescription, with the drug as written.
  - name: stg_ehr__events
    description: One row per coded event, with the code as written.
