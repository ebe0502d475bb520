models:
  - name: load_audit
    description: >
      One row per file in the data folder, or per table in an XML file of FAERS. Headers,
      titles and empty rows are not counted.
    columns:
      - name: file
        description: "{{ doc('input_file') }}"
      - name: input_table
        description: The input table that the file was read as.
      - name: status
        description: >
          Whether the file was `loaded`, `ignored` as not an input, or `superseded` by a newer
          copy.
          An input that the var `input_tables` names is a `table`.
          `definitions/files.yml` is `settings`, and a file that it says to ignore is `set aside`.
      - name: rows_read
        description: Rows loaded plus rows rejected.
      - name: rows_loaded
        description: Rows that were read into the warehouse.
      - name: rows_rejected
        description: Rows that could not be read. `rejected_rows` lists them.
      - name: rows_repaired
        description: Loaded rows that had been run together on one line.
      - name: values_unreadable
        description: >
          Dates, numbers and flags on loaded rows that made no sense and count as unknown.
      - name: size_bytes
        description: The file's size; in a zip, its unzipped size.
      - name: checksum
        description: The CRC-32 of the file's content.
      - name: is_synthetic
        description: Whether the file is part of the synthetic demo.

  - name: rejected_rows
    description: >
      One row per input line that could not be read. The line's text is left out, because it may
      be about a patient.
    data_tests:
      # Rows of a supplied table have no fixed order, and on Spark no number of their own.
      - grain: {arguments: {columns: [file, line]}, config: {where: "file like '%/%'"}}
    columns:
      - name: file
        description: "{{ doc('input_file') }}"
      - name: line
        description: The line of the file, the row of the sheet, or the report in XML or JSON, from 1.
      - name: reason
        description: What is wrong with it.

  - name: report_funnel
    description: >
      One row per dataset of reports and step on the way from loaded to counted reports.
    data_tests:
      - grain: {arguments: {columns: [dataset, step]}}
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: step_number
        description: The order of the steps.
      - name: step
        description: >
          First `loaded`, then each reason for removal: `earlier version`, `deleted`, `no counted
          drug`, `no event`, `duplicate`, `near duplicate`, `excluded by you`.
      - name: reports_removed
        description: Reports removed at this step.
      - name: reports_left
        description: Reports left after this step. The last is `n_total` in `signals`.

  - name: excluded_reports
    description: >
      One row per case that does not count.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: report_id
        description: "{{ doc('report_id') }}"
      - name: case_id
        description: "{{ doc('case_id') }}"
      - name: reason
        description: The step of `report_funnel` that removed it.
      - name: duplicate_of
        description: For a duplicate, the `report_id` of the report that counts in its place.

  - name: possible_duplicates
    description: >
      One row per pair of cases in a dataset that are probably the same patient and episode.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: case_id
        description: The less complete case of the two, or else the later to arrive.
      - name: other_case_id
        description: The case that it seems to be a copy of.
      - name: score
        description: How much likelier the two are to look like this if they are one case, as log2.
      - name: is_excluded
        description: Whether `case_id` is left out of every count for this reason.
      - name: same_event_date
        description: Whether they agree on the day of the event. NULL if either lacks it.
      - name: same_age
        description: Whether they agree on age in whole years. NULL if either lacks it.
      - name: same_sex
        description: Whether they agree on sex. NULL if either lacks it.
      - name: same_country
        description: Whether they agree on country. NULL if either lacks it.
      - name: n_shared_drugs
        description: Drugs on both, in any role.
      - name: n_shared_events
        description: Events on both.
      - name: n_unshared_terms
        description: Drugs and events on only one of them.

  - name: build_warnings
    description: >
      One row per thing that you should know about the last build: input that was left out, or a
      name in your definitions that matches nothing. A build prints these as it ends.
    columns:
      - name: kind
        description: The sort of thing that the warning is about, such as `watchlist`.
      - name: subject
        description: The dataset, file or table concerned.
      - name: message
        description: What happened, and where to look.
