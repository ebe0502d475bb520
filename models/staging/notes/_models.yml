models:
  - name: stg_notes__rows
    description: One row per row of `notes/` or of OMOP's `note` table. It holds patient text.
  - name: stg_notes__labels
    description: One row per reviewed note, with the label that its reviewers agree on, if any.
  - name: stg_notes__terms
    description: One row per term and concept in `definitions/concepts` or UMLS.
