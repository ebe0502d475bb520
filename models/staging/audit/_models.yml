models:
  - name: stg_audit__files
    description: >
      One row per input behind the results. `pvmart build` compares the data folder with it.
  - name: stg_audit__rejected_rows
    description: One row per line that could not be read.
