seeds:
  - name: non_reactions
    description: >
      One row per term that describes a product or its use, and not what happened to the patient
      (model-labelled).
    config:
      column_types: {term: string}
