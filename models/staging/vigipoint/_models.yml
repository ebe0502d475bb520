models:
  - name: stg_studies
    description: One row per value, comparator, nest or bin that the studies file names.
