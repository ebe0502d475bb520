models:
  - name: report_features
    description: >
      One row per counted report and feature. Join it to `study_reports` to find the reports behind
      a key feature. The macros `key_features_of` and `select_reports` are stored with it.
    config:
      meta:
        analyst_macros:
          - create_population
          - create_key_features_of
          - create_select_reports
          - create_feature_values
          - create_search_names
          - create_look_up
          - create_line_listing
    columns:
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: report_id, data_type: string, description: "{{ doc('report_id') }}"}
      - {name: covariate, data_type: string, description: "{{ doc('feature_covariate') }}"}
      - {name: value, data_type: string, description: "{{ doc('feature_value') }}"}

  - name: study_subsets
    description: One row per study, subset and comparator, with their sizes and definitions.
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: subset, data_type: string, description: "{{ doc('study_subset') }}"}
      - name: parent_subset
        data_type: string
        description: The subset that this one is nested in. NULL for `all`.
      - {name: comparator, data_type: string, description: "{{ doc('study_comparator') }}"}
      - {name: n_subset, data_type: bigint, description: "{{ doc('n_subset') }}"}
      - name: n_comparator
        data_type: bigint
        description: Reports in the comparator, which never includes the subset.
      - name: subset_definition
        data_type: string
        description: The subset in words. Long lists and ids are only counted.
      - name: comparator_definition
        data_type: string
        description: The comparator in words.

  - name: study_reports
    description: One row per study, subset and report in it, and per comparator and report in that.
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: subset, data_type: string, description: "{{ doc('study_subset') }}"}
      - name: comparator
        data_type: string
        description: The comparator that the report is in, or NULL if it is in the subset itself.
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: report_id, data_type: string, description: "{{ doc('report_id') }}"}

  - name: key_feature_comparisons
    description: >
      One row per study, subset, comparator and feature that the subset or any of its comparators
      has. The four counts leave out reports where the covariate is unknown.
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: subset, data_type: string, description: "{{ doc('study_subset') }}"}
      - {name: comparator, data_type: string, description: "{{ doc('study_comparator') }}"}
      - {name: covariate, data_type: string, description: "{{ doc('feature_covariate') }}"}
      - {name: value, data_type: string, description: "{{ doc('feature_value') }}"}
      - {name: subset_with, data_type: bigint, description: "{{ doc('subset_with') }}"}
      - name: subset_without
        data_type: bigint
        description: Subset reports without the feature.
      - {name: comparator_with, data_type: bigint, description: "{{ doc('comparator_with') }}"}
      - name: comparator_without
        data_type: bigint
        description: Comparator reports without the feature.
      - {name: subset_share, data_type: double, description: "{{ doc('subset_share') }}"}
      - {name: comparator_share, data_type: double, description: "{{ doc('comparator_share') }}"}
      - name: shrinkage
        data_type: double
        description: >
          What is added to the observed and expected counts, 1% of the subset's size by default.
      - {name: log2_or, data_type: double, description: "{{ doc('log2_or') }}"}
      - {name: log2_or_lower, data_type: double, description: "{{ doc('log2_or_limit') }}"}
      - {name: log2_or_upper, data_type: double, description: "{{ doc('log2_or_limit') }}"}
      - name: absence_log2_or_lower
        data_type: double
        description: The lower limit of the same score for not having the feature.
      - name: absence_log2_or_upper
        data_type: double
        description: The upper limit of the same score for not having the feature.

  - name: key_features
    description: >
      One row per study, subset and feature, key or not. Shares and scores are against the closest
      comparator. The adjusted columns are NULL unless the feature is key.
    data_tests:
      - grain: {arguments: {columns: [study, subset, covariate, value]}}
      - holds:
          name: key_features_and_no_others_are_adjusted
          arguments: {condition: (is_key or follows_from is not null) = (adjustment is not null)}
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: subset, data_type: string, description: "{{ doc('study_subset') }}"}
      - {name: covariate, data_type: string, description: "{{ doc('feature_covariate') }}"}
      - {name: value, data_type: string, description: "{{ doc('feature_value') }}"}
      - name: is_key
        data_type: boolean
        description: >
          Whether the feature meets the paper's rule, its absence differs the other way, and it
          neither defines the subset nor follows from another feature.
      - name: meets_paper_rule
        data_type: boolean
        description: >
          Whether the interval is beyond the threshold against every comparator, in one direction.
      - name: is_defining
        data_type: boolean
        description: Whether the feature must differ because of how the reports were chosen.
      - name: direction
        data_type: string
        description: >
          Whether the feature is `over` or `under` represented. NULL if the score is 0 or NULL.
      - name: closest_comparator
        data_type: string
        description: The comparator whose share is nearest the subset's.
      - {name: subset_with, data_type: bigint, description: "{{ doc('subset_with') }}"}
      - {name: subset_share, data_type: double, description: "{{ doc('subset_share') }}"}
      - {name: comparator_share, data_type: double, description: "{{ doc('comparator_share') }}"}
      - {name: log2_or, data_type: double, description: "{{ doc('log2_or') }}"}
      - {name: log2_or_lower, data_type: double, description: "{{ doc('log2_or_limit') }}"}
      - {name: log2_or_upper, data_type: double, description: "{{ doc('log2_or_limit') }}"}
      - {name: adjusted_for, data_type: string, description: "{{ doc('adjusted_for') }}"}
      - {name: adjusted_or, data_type: double, description: "{{ doc('adjusted_or') }}"}
      - {name: adjusted_or_lower, data_type: double, description: "{{ doc('adjusted_or_limit') }}"}
      - {name: adjusted_or_upper, data_type: double, description: "{{ doc('adjusted_or_limit') }}"}
      - name: adjustment
        data_type: string
        description: The worst `adjustment` in `key_feature_adjustments` against any comparator.
      - name: is_confounded
        data_type: boolean
        description: Whether adjustment removes or reverses the feature against any comparator.
      - name: follows_from
        data_type: string
        description: The feature that already says the same, if this one would otherwise be key.

  - name: key_feature_adjustments
    description: >
      One row per study, subset, key feature and comparator, with the odds ratio within strata.
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: subset, data_type: string, description: "{{ doc('study_subset') }}"}
      - {name: comparator, data_type: string, description: "{{ doc('study_comparator') }}"}
      - {name: covariate, data_type: string, description: "{{ doc('feature_covariate') }}"}
      - {name: value, data_type: string, description: "{{ doc('feature_value') }}"}
      - {name: adjusted_for, data_type: string, description: "{{ doc('adjusted_for') }}"}
      - name: n_strata
        data_type: bigint
        description: Strata that have reports of both the subset and the comparator.
      - name: n_subset_compared
        data_type: bigint
        description: Subset reports in those strata. The others play no part in the ratio.
      - {name: adjusted_or, data_type: double, description: "{{ doc('adjusted_or') }}"}
      - {name: adjusted_or_lower, data_type: double, description: "{{ doc('adjusted_or_limit') }}"}
      - {name: adjusted_or_upper, data_type: double, description: "{{ doc('adjusted_or_limit') }}"}
      - {name: adjustment, data_type: string, description: "{{ doc('adjustment') }}"}

  - name: key_feature_distributions
    description: >
      One row per study, subset, comparator and single year of age or calendar year, for plots.
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: subset, data_type: string, description: "{{ doc('study_subset') }}"}
      - {name: comparator, data_type: string, description: "{{ doc('study_comparator') }}"}
      - name: covariate
        data_type: string
        description: Either `age` or `year`.
      - name: value
        data_type: int
        description: The age in completed years, or the year.
      - {name: subset_with, data_type: bigint, description: "{{ doc('subset_with') }}"}
      - {name: comparator_with, data_type: bigint, description: "{{ doc('comparator_with') }}"}
      - {name: subset_share, data_type: double, description: "{{ doc('subset_share') }}"}
      - {name: comparator_share, data_type: double, description: "{{ doc('comparator_share') }}"}
      - name: expected
        data_type: double
        description: The subset's count if it had the comparator's share.

  - name: key_feature_permutations
    description: >
      One row per study and subset, with the key features found and those that chance gives.
    columns:
      - {name: study, data_type: string, description: "{{ doc('study') }}"}
      - {name: dataset, data_type: string, description: "{{ doc('dataset') }}"}
      - {name: subset, data_type: string, description: "{{ doc('study_subset') }}"}
      - {name: n_subset, data_type: bigint, description: "{{ doc('n_subset') }}"}
      - name: n_features
        data_type: bigint
        description: Features scored, less those that define the subset.
      - name: n_permutations
        data_type: bigint
        description: Times that the reports were shuffled.
      - name: n_key_features
        data_type: bigint
        description: Key features of the real subset.
      - name: mean_chance_features
        data_type: double
        description: The mean number of key features in a permutation.
      - name: chance_share
        data_type: double
        description: >
          The estimated share of the key features that are chance findings, at most 1. NULL if there
          is no key feature.
      - {name: n_key_features_95, data_type: bigint, description: "{{ doc('n_key_features_at_level') }}"}
      - {name: mean_chance_features_95, data_type: double, description: "{{ doc('mean_chance_features_at_level') }}"}
      - {name: chance_share_95, data_type: double, description: "{{ doc('chance_share_at_level') }}"}
      - {name: n_key_features_99, data_type: bigint, description: "{{ doc('n_key_features_at_level') }}"}
      - {name: mean_chance_features_99, data_type: double, description: "{{ doc('mean_chance_features_at_level') }}"}
      - {name: chance_share_99, data_type: double, description: "{{ doc('chance_share_at_level') }}"}
      - {name: n_key_features_999, data_type: bigint, description: "{{ doc('n_key_features_at_level') }}"}
      - {name: mean_chance_features_999, data_type: double, description: "{{ doc('mean_chance_features_at_level') }}"}
      - {name: chance_share_999, data_type: double, description: "{{ doc('chance_share_at_level') }}"}
      - name: max_chance_features
        data_type: bigint
        description: The most key features in any permutation.
      - name: share_with_chance_feature
        data_type: double
        description: The share of permutations with a key feature.
