sources:
  - name: audit
    schema: "{{ target.schema }}_work"
    description: What became of the inputs as they were read.
    tables:
      - name: files
        identifier: input_files
        description: One row per input file or table.
      - name: rejected_rows
        identifier: input_rejected_rows
        description: One row per line that could not be read.
