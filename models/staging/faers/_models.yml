models:
  - name: stg_faers__cases
    description: One row per FAERS case, in its latest version, dated by its first arrival.
  - name: stg_faers__details
    description: One row per drug, use of a drug, reaction or source on any version of a case.
