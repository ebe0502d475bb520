models:
  - name: signal_trends
    config: {meta: {analyst_macros: [create_pair_trend]}}
    description: >
      One row per watched pair and period, scored on all reports received by the end of the period.
      It starts with the drug's first report, and leaves out reports with no date. `pair_trend`
      gives the same for any pair.
    data_tests:
      - grain: {arguments: {columns: [dataset, drug, event, period_end]}}
    columns:
      - &dataset {name: dataset, description: "{{ doc('dataset') }}"}
      - &drug {name: drug, description: "{{ doc('watched_drug') }}"}
      - &event {name: event, description: "{{ doc('watched_event') }}"}
      - {name: period_end, description: "The last day of the month, quarter or year."}
      - {name: n_new, description: "Reports of the pair first received in this period."}
      - &n_both {name: n_both, description: "{{ doc('n_both') }}"}
      - &n_drug {name: n_drug, description: "{{ doc('n_drug') }}"}
      - &n_event {name: n_event, description: "{{ doc('n_event') }}"}
      - &n_total {name: n_total, description: "{{ doc('n_total') }}"}
      - &expected {name: expected, description: "{{ doc('expected') }}"}
      - &has_zero_cell {name: has_zero_cell, description: "{{ doc('has_zero_cell') }}"}
      - &ror {name: ror, description: "{{ doc('ror') }}"}
      - &ror_lower {name: ror_lower, description: "{{ doc('lower_limit') }}"}
      - &ror_upper {name: ror_upper, description: "{{ doc('upper_limit') }}"}
      - &is_ror_signal {name: is_ror_signal, description: "{{ doc('is_ratio_signal') }}"}
      - &prr {name: prr, description: "{{ doc('prr') }}"}
      - &prr_lower {name: prr_lower, description: "{{ doc('lower_limit') }}"}
      - &prr_upper {name: prr_upper, description: "{{ doc('upper_limit') }}"}
      - &is_prr_signal {name: is_prr_signal, description: "{{ doc('is_ratio_signal') }}"}
      - &ic {name: ic, description: "{{ doc('ic') }}"}
      - &ic_lower {name: ic_lower, description: "{{ doc('ic_lower') }}"}
      - &ic_upper {name: ic_upper, description: "{{ doc('ic_upper') }}"}
      - &is_ic_signal {name: is_ic_signal, description: "{{ doc('is_ic_signal') }}"}
      - {name: first_ror_signal, description: "The first `period_end` at which the ROR signalled."}
      - {name: first_prr_signal, description: "The first `period_end` at which the PRR signalled."}
      - {name: first_ic_signal, description: "The first `period_end` at which the IC signalled."}

  - name: signal_subgroups
    config: {meta: {analyst_macros: [create_pair_subgroups]}}
    description: >
      One row per watched pair and age group or sex with a report of the drug, and one for all
      reports. Each is scored against the other reports in the same subgroup. `pair_subgroups` gives
      the same for any pair.
    columns:
      - *dataset
      - *drug
      - *event
      - {name: covariate, description: "`all`, `age_group` or `sex`."}
      - {name: value, description: "The subgroup, `unknown`, or `all`."}
      - name: ror_adjusted
        description: >
          The Mantel-Haenszel ROR over the strata of the var `adjust_for`. NULL if it would be zero
          or infinite.
      - {name: ror_adjusted_lower, description: "{{ doc('lower_limit') }}"}
      - {name: ror_adjusted_upper, description: "{{ doc('upper_limit') }}"}
      - {name: is_ror_adjusted_signal, description: "Whether it signals, by the rule of the ROR."}
      - name: ror_ratio
        description: >
          The subgroup's ROR over that of the reports with another known value. NULL if there is
          nothing to compare.
      - {name: ror_ratio_lower, description: "{{ doc('lower_limit') }}"}
      - {name: ror_ratio_upper, description: "{{ doc('upper_limit') }}"}
      - *n_both
      - *n_drug
      - *n_event
      - *n_total
      - *expected
      - *has_zero_cell
      - *ror
      - *ror_lower
      - *ror_upper
      - *is_ror_signal
      - *prr
      - *prr_lower
      - *prr_upper
      - *is_prr_signal
      - *ic
      - *ic_lower
      - *ic_upper
      - *is_ic_signal
      - name: is_stronger_than_rest
        description: >
          Whether the subgroup signals by ROR and `ror_ratio_lower` is above 1. No allowance is made
          for the number of subgroups.
      - name: adjusted_for
        description: >
          The covariates of `adjust_for` that vary among the dataset's reports, or `nothing`, when
          `ror_adjusted` is only the crude ratio.

  - name: active_comparator_signals
    config: {meta: {analyst_macros: [create_pair_active_comparator]}}
    description: >
      One row per watched pair and comparator, scored among only the reports with the drug or the
      comparator. `pair_active_comparator` gives the same for any pair.
    columns:
      - *dataset
      - *drug
      - *event
      - name: comparator
        description: >
          The group or drug that the watchlist names, or a group that the drug belongs to. Its
          reports count only if they do not have the drug.
      - *n_both
      - *n_drug
      - *n_event
      - {name: n_total, description: "Reports with the drug or the comparator."}
      - *expected
      - *has_zero_cell
      - *ror
      - *ror_lower
      - *ror_upper
      - *is_ror_signal
      - *prr
      - *prr_lower
      - *prr_upper
      - *is_prr_signal
      - *ic
      - *ic_lower
      - *ic_upper
      - *is_ic_signal

  - name: drug_interactions
    config: {meta: {analyst_macros: [create_pair_interactions]}}
    description: >
      One row per watched pair and other drug on any of its reports, with the interaction measure
      Omega. Both drugs count whether suspected or concomitant. `pair_interactions` gives the same
      for any pair.
    columns:
      - *dataset
      - *drug
      - *event
      - name: other_drug
        description: Another ingredient on the same reports, suspected or concomitant.
      - {name: n_together, description: "Reports with both drugs."}
      - {name: n_together_with_event, description: "Reports with both drugs and the event."}
      - {name: rate_together, description: "The event's share of reports with both drugs."}
      - name: rate_drug_alone
        description: Its share of reports with the drug but not the other.
      - {name: rate_other_alone, description: "Its share of reports with only the other drug."}
      - {name: rate_neither, description: "Its share of reports with neither drug."}
      - name: expected
        description: >
          Reports expected with both drugs and the event, if their excess odds add. NULL if one drug
          is never reported without the other.
      - {name: omega, description: "log2 of observed over expected, with half added to each."}
      - {name: omega_lower, description: "{{ doc('lower_limit') }}"}
      - {name: omega_upper, description: "{{ doc('upper_limit') }}"}
      - {name: is_omega_signal, description: "{{ doc('is_ic_signal') }}"}

  - name: signal_sensitivity
    config: {meta: {analyst_macros: [create_pair_sensitivity]}}
    description: >
      One row per watched pair and sensitivity analysis that its dataset can answer.
      `pair_sensitivity` gives the same for any pair, less the regression.
    data_tests:
      - grain: {arguments: {columns: [dataset, drug, event, analysis]}}
    columns:
      - *dataset
      - *drug
      - *event
      - {name: analysis_number, description: "The order in which to list the analyses."}
      - {name: analysis, description: "`all reports`, a restriction, or `logistic regression`."}
      - {name: detail, description: "The masking drug, or what the regression adjusted for."}
      - *n_both
      - *n_drug
      - *n_event
      - {name: n_total, description: "The reports in this analysis."}
      - {name: ror, description: "The reporting odds ratio. NULL if it cannot be estimated."}
      - *ror_lower
      - *ror_upper
      - {name: is_ror_signal, description: "Whether this ROR signals, by the rule of `signals`."}

  - name: signal_characteristics
    config: {meta: {analyst_macros: [create_pair_characteristics, create_pair_flow]}}
    description: >
      One row per watched pair and value of a characteristic, among the drug's reports with the
      event (cases) and without it (non-cases). `pair_characteristics` gives the same for any pair.
    columns:
      - *dataset
      - *drug
      - *event
      - {name: characteristic_number, description: "The order in which to list them."}
      - {name: characteristic, description: "`all`, or a covariate such as `sex` or `fatal`."}
      - {name: value, description: "Its value, or `unknown`."}
      - {name: n_cases, description: "Reports with the drug, the event and this value."}
      - {name: share_of_cases, description: "Their share of the cases where it is known."}
      - {name: n_non_cases, description: "Reports with the drug and this value, but not the event."}
      - {name: share_of_non_cases, description: "Their share of the non-cases where it is known."}
      - name: standardised_difference
        description: The difference of the two shares, over their pooled standard deviation.
