sources:
  - name: notes
    schema: "{{ target.schema }}_work"
    description: Clinical notes, and what reviewers made of them.
    tables:
      - name: notes
        identifier: input_notes
        description: One row per row of a file in `notes/`. It holds patient text.
      - name: note_labels
        identifier: input_note_labels
        description: One row per verdict in `labels/`.
