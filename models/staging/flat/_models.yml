models:
  - name: stg_flat__cases
    description: >
      One row per report in a flat file or an export, in its latest version. A detail on which
      its rows disagree is unknown.
  - name: stg_flat__details
    description: One row per drug, event or further column on a line of your own reports.
