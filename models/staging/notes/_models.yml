models:
  - name: stg_notes
    description: One row per row of `notes/` or of OMOP's `note` table. It holds patient text.
  - name: stg_visits
    description: One row per visit in the health records, marked if it is an emergency visit.
  - name: stg_hemoglobin
    description: One row per hemoglobin result, in g/dL. NULL where the unit is of another kind.
  - name: stg_red_cell_transfusions
    description: One row per record of a red-cell transfusion, with its units.
