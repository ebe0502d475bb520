models:
  - name: stg_omop__persons
    description: One row per row of `person`.
  - name: stg_omop__observation_periods
    description: One row per row of `observation_period`.
  - name: stg_omop__drug_exposures
    description: One row per row of `drug_exposure`.
  - name: stg_omop__conditions
    description: One row per row of `condition_occurrence`.
  - name: stg_omop__concepts
    description: One row per concept, other than concept 0.
