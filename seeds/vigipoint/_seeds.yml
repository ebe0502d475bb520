seeds:
  - name: medication_error_terms
    description: >
      One row per term of the default study when MedDRA is not supplied, in older and newer
      wordings. The list is model-labelled, and is not MedDRA's own group.
    config:
      column_types: {event: string}
