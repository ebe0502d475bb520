models:
  - name: stg_vaers__cases
    description: One row per VAERS id.
  - name: stg_vaers__details
    description: One row per vaccine, type of vaccine or symptom on a report.
