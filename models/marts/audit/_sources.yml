sources:
  - name: build
    schema: "{{ target.schema }}"
    description: Written by hooks at the start and end of each build.
    tables:
      - name: build_info
        description: >
          One row per fact about the last build: whether it finished, and the inputs, settings and
          version behind the results.
        columns:
          - name: name
            description: >
              `status`, `models_out_of_date`, `is_synthetic`, `version`, `dbt_version`,
              `program` (a digest of the code), `tables` and `macros` (those that pvmart owns),
              `fingerprint`, `setting.NAME` for each var, or `input.FILE` for each loaded file.
          - name: value
            description: >
              The status is `finished` when every model was built from these inputs and settings,
              `partial` when `--select` left some out of date, `failed` after an error, and
              `unfinished` during a build or after it was killed. A setting is JSON, and an input
              is its checksum. Builds with one fingerprint give the same results.
