models:
  - name: stg_faers__reports
    description: One row per line of a DEMO file, which is one version of a case.
  - name: stg_faers__drugs
    description: One row per line of a DRUG file.
  - name: stg_faers__reactions
    description: One row per line of a REAC file.
  - name: stg_faers__outcomes
    description: One row per report version and serious outcome.
  - name: stg_faers__sources
    description: One row per report version and source, such as literature or a study.
  - name: stg_faers__therapies
    description: One row per course of a drug on a report version.
  - name: stg_faers__indications
    description: One row per indication of a drug on a report version.
  - name: stg_faers__deleted_cases
    description: One row per case on any of FDA's deleted lists.
  - name: stg_vaers__reports
    description: One row per line of a VAERSDATA file.
  - name: stg_vaers__vaccines
    description: One row per line of a VAERSVAX file.
  - name: stg_vaers__symptoms
    description: One row per symptom in a VAERSSYMPTOMS file.
  - name: stg_flat__rows
    description: One row per line of a file in `reports/`.
  - name: stg_flat__extras
    description: One row per report, extra column of its file, and value. An empty cell gives NULL.
