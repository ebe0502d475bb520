sources:
  - name: faers
    schema: "{{ target.schema }}_work"
    description: FDA's quarterly extracts in `faers/`, with every quarter in one table.
    tables:
      - name: demo
        identifier: input_faers_demo
        description: One row per version of a case.
      - name: drug
        identifier: input_faers_drug
        description: One row per drug on a version.
      - name: reac
        identifier: input_faers_reac
        description: One row per reaction on a version.
      - name: outc
        identifier: input_faers_outc
        description: One row per serious outcome of a version.
      - name: rpsr
        identifier: input_faers_rpsr
        description: One row per source of a version, such as literature.
      - name: ther
        identifier: input_faers_ther
        description: One row per course of a drug.
      - name: indi
        identifier: input_faers_indi
        description: One row per indication of a drug.
      - name: deleted
        identifier: input_faers_deleted
        description: One row per case on any of FDA's deleted lists.
