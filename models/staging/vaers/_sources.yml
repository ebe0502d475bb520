sources:
  - name: vaers
    schema: "{{ target.schema }}_work"
    description: The yearly files in `vaers/`, without their narratives.
    tables:
      - name: data
        identifier: input_vaers_data
        description: One row per report or follow-up.
      - name: vax
        identifier: input_vaers_vax
        description: One row per vaccine on a report.
      - name: symptoms
        identifier: input_vaers_symptoms
        description: One row per five symptoms of a report.
