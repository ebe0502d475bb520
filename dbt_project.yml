name: pvmart
version: &version 0.1.0
profile: pvmart
require-dbt-version: [">=1.11.0", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

clean-targets: [target, logs]

on-run-start: >-
  {{ pvmart.check_build() }}
  {{ pvmart.materialization_input_files_default() }}
  {{ pvmart.start_build() }}
on-run-end: "{{ pvmart.end_build(results) }}"

# docs/settings.md and the page for each area explain these.
vars: &settings
  # Inputs
  date_order: auto
  input_tables: {}
  work_folder: ''

  # Which reports count
  counted_roles: [PS, SS, I]
  drop_duplicates: true
  drop_near_duplicates: [faers]
  map_drug_names: true

  # vigiPoint
  key_feature_level: 0.99
  key_feature_threshold: 0.5
  key_feature_shrinkage: 0.01
  key_feature_min_shrinkage: 0.5
  key_feature_permutations: 100
  key_feature_seed: 1
  shared_columns: []
  key_feature_adjust_for: [country, year]

  # Disproportionality
  adjust_for: [age_group, sex, year]
  confidence_level: 0.95
  min_reports: 3
  ror_threshold: 1
  prr_threshold: 1
  ic_threshold: 0
  ebgm_level: 0.9
  ebgm_threshold: 2

  # Health records
  ehr_windows: [60, ever]
  risk_window_days: 60
  washout_days: 180
  systemic_only: true
  default_supply_days: 28
  treatment_grace_days: 30
  roll_up_codes: true
  chronograph_months: 36

  # Review
  review_since: ''
  review_return_cases: 3
  review_return_share: 0.25

  # ROC
  roc_fpr_limit: 0.02
  roc_resamples: 2000
  roc_seed: 1

  # Notes
  note_cohort: false
  note_min_age: 65
  note_max_hemoglobin: 8
  note_red_cell_units: 2
  note_review_threshold: 0.5
  note_target_sensitivity: 0.95
  note_sample_size: 100
  note_test_share: 0.2
  note_folds: 10
  note_selection_seeds: 3
  note_forest_trees: 100
  note_seed: 1
  note_model_file: ""

  # Assessing signals
  group_levels: [group, vaccine type, epc, atc1, atc2, atc3, atc4, hlt, hlgt, soc, smq, smq broad]
  watchlist_size: 25
  watchlist_events_per_drug: 5
  regression_pairs: 40
  trend_period: quarter
  co_reported_drugs_limit: 10

models:
  pvmart:
    # macros/build/revertible.sql explains these materializations.
    +materialized: revertible_table
    staging:
      +schema: work
      +materialized: revertible_view
      +docs: {node_color: gray}
      +pre_hook: "{{ pvmart.after_input_tables() }}"
      audit:
        # For `build_info`: macros have no other way to list the vars or read the version.
        stg_audit__files: {+meta: {settings: *settings, version: *version}}
    core:
      +schema: work
      +contract: {enforced: true}
      +docs: {node_color: steelblue}
      records: {+tags: records}
    # `pvmart build` skips the models with an area's tag when that area has no input.
    intermediate:
      +schema: work
      records: {+tags: records}
      notes: {+tags: notes}
      roc: {+tags: roc}
      vigipoint: {+tags: vigipoint}
    marts:
      +docs: {node_color: chocolate}
      ehr: {+tags: records}
      notes: {+tags: notes}
      roc: {+tags: roc}
      vigipoint: {+tags: vigipoint}

seeds:
  pvmart: {+schema: work}

# Their fixtures are written in DuckDB's SQL. On Spark, comparing the engines' results stands in.
unit_tests:
  pvmart: {+enabled: "{{ target.type == 'duckdb' }}"}
