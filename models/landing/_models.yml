models:
  - name: input_settings
    description: One row that says where the inputs are, and whether they are the synthetic demo.
  - name: landed_files
    description: >
      One row per file in the data folder. This model checks every input and parses each new file
      into Parquet. If it fails, nothing after it runs, so earlier results stay as they were.
