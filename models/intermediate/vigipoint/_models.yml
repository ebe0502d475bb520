models:
  # Features
  - name: int_numbered_reports
    description: One row per counted report, numbered in order of dataset and id.
  - name: int_report_values
    description: >
      One row per report and value of a covariate other than drugs and events, as it is spelled.
      An unknown value is a row of the covariate `missing`.
  - name: int_feature_sources
    description: One row per feature and spelling, drug or event that gives a report that feature.
  - name: int_report_features
    description: One row per report and feature, as two integers, in order of report.
  - name: int_features
    description: >
      One row per dataset, covariate and value, with its number of reports and the feature that
      marks its covariate as unknown.

  # Subsets and comparators
  - name: int_study_terms
    description: One row per name that a study may use even if no report has it, and its meaning.
  - name: int_study_ids
    description: One row per case that has an id which a study lists.
  - name: int_study_clauses
    description: >
      One row per feature or report that a study names, or the paper's study if there is none. An
      unknown name stops the build here.
    config:
      meta:
        adjust_for: "{{ var('key_feature_adjust_for') | as_native }}"
  - name: int_study_matches
    description: One row per definition of a subset or comparator, and report that meets it.
  - name: int_subset_reports
    description: One row per study, subset and report, nested subsets included.
  - name: int_report_sets
    description: >
      One row per set and report. A set is a subset, or a pool: a comparator and its subset together.
  - name: int_drawn_comparisons
    description: One row per study, subset and comparator, with their sets and sizes.
  - name: int_comparisons
    description: The comparisons, checked. An empty subset or comparator stops the build here.
  - name: int_checked_sets
    description: One row per set and report, once the comparisons have passed their check.

  # Scores
  - name: int_set_counts
    description: One row per set and feature, with its number of reports.
  - name: int_key_feature_counts
    description: One row per subset, comparator and feature, with its 2x2 table and shrinkage.
    data_tests:
      - holds:
          name: key_feature_counts_have_no_negative_cell
          arguments:
            condition: least(subset_with, subset_without, comparator_with, comparator_without) >= 0
  - name: int_key_feature_scores
    description: >
      The counts, with shrinkage odds ratios, Gamma intervals and a verdict: 1 for over-represented,
      -1 for under-represented, else 0.
    config:
      meta:
        level: &level "{{ var('key_feature_level') | as_number }}"
        threshold: &threshold "{{ var('key_feature_threshold') | as_number }}"
  - name: int_key_feature_verdicts
    description: One row per subset and feature, with whether it is key against every comparator.
  - name: int_chance_features
    description: One row per subset, with the key features that its permutations find.
    config:
      meta:
        level: *level
        threshold: *threshold
        permutations: "{{ var('key_feature_permutations') | as_number }}"
        seed: "{{ var('key_feature_seed') | as_number }}"
  - name: int_key_feature_strata
    description: One row per set, stratum and key feature, with its number of reports.

unit_tests:
  - name: a_subset_needs_every_criterion_any_value_and_no_exclusion
    model: int_study_matches
    given:
      - input: ref('int_numbered_reports')
        rows: []
      - input: ref('int_study_clauses')
        format: sql
        rows: |
          select
            'subset' as part, 'd' as dataset, 1 as selection, 0 as rule, 1 as n_needed,
            cast(null as int) as report_number, feature_id as alternative, *
          from (
            values (false, 2, 1, 10), (false, 2, 1, 11), (false, 2, 2, 20), (true, 1, 3, 30)
          ) as clauses (is_exclusion, n_criteria, criterion, feature_id)
      - input: ref('int_report_features')
        format: csv
        rows: |
          report_number,feature_id
          1,10
          1,20
          2,10
          2,11
          3,11
          3,20
          3,30
    expect:
      rows:
        - {selection: 1, report_number: 1}
