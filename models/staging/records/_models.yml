models:
  - name: stg_records__patients
    description: One row per patient or period of observation, from plain tables or OMOP.
  - name: stg_records__prescriptions
    description: One row per prescription, with the drug as written or its OMOP concept.
  - name: stg_records__events
    description: One row per coded event, with the code as written and any OMOP concept.
  - name: stg_records__visits
    description: One row per visit in the health records, marked if it is an emergency visit.
  - name: stg_records__blood
    description: One row per hemoglobin result, in g/dL, or transfusion of red cells, in units.
  - name: stg_omop__concepts
    description: One row per concept other than concept 0, and per code of ICD, which has no id.
  - name: stg_omop__ancestors
    description: One row per OMOP concept and concept above it, such as a drug's ingredient.
