models:
  - name: int_report_values
    description: >
      One row per report and value of a further column or of a study's range, as it is spelled. An
      unknown value is a row of the covariate `missing`.
  - name: int_report_features
    description: One row per counted report and feature, as two keys.
    columns:
      - {name: report_key, data_type: bigint}
      - {name: feature_key, data_type: bigint}
  - name: int_features
    description: >
      One row per dataset, covariate and value, with its number of reports and the feature that
      marks its covariate as unknown.
    columns:
      - {name: feature_key, data_type: bigint}
      - {name: dataset, data_type: string}
      - {name: covariate, data_type: string}
      - {name: value, data_type: string}
      - {name: name, data_type: string}
      - {name: n_reports, data_type: bigint}
      - {name: n_dataset, data_type: bigint}
      - {name: missing_key, data_type: bigint}
      - {name: family, data_type: string}
      - {name: is_exclusive, data_type: boolean}
      - {name: is_scored, data_type: boolean}
      - {name: is_common, data_type: boolean}
      - {name: is_column, data_type: boolean}
  - name: int_study_names
    description: One row per name or id in a study, and feature or report that it means.
  - name: int_study_clauses
    description: >
      One row per feature or report that a study names, or the paper's study if there is none. An
      unknown name stops the build here.
    config:
      meta:
        adjust_for: "{{ var('key_feature_adjust_for') | as_native }}"
  - name: int_study_matches
    description: One row per definition of a subset or comparator, and report that meets it.
  - name: int_report_sets
    description: >
      One row per set and report. A set is a subset, or a pool: a comparator and its subset
      together.
  - name: int_comparisons
    description: One row per study, subset and comparator, with their sets and sizes.
  - name: int_key_feature_counts
    description: One row per subset, comparator and feature, with its 2x2 table and shrinkage.
    data_tests:
      - holds:
          name: key_feature_counts_have_no_negative_cell
          arguments:
            condition: least(subset_with, subset_without, comparator_with, comparator_without) >= 0
  - name: int_key_feature_scores
    description: The counts, with shrinkage odds ratios and their Gamma intervals at four levels.
    config:
      meta:
        level: &level "{{ var('key_feature_level') | as_number }}"
        threshold: &threshold "{{ var('key_feature_threshold') | as_number }}"
  - name: int_key_feature_verdicts
    description: One row per subset and feature, with whether it is key against every comparator.
  - name: int_chance_features
    description: >
      The same scores in each permutation, for the features that differ from every comparator there.
    config:
      meta:
        level: *level
        threshold: *threshold
        permutations: "{{ var('key_feature_permutations') | as_number }}"
        seed: "{{ var('key_feature_seed') | as_number }}"
  - name: int_key_feature_strata
    description: One row per set, stratum and key feature, with its number of reports.
