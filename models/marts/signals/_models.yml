models:
  - name: signals
    description: >
      One row per dataset, drug and event seen together, with every disproportionality measure. A
      signal is a reason to look closer, not proof that the drug caused the event.
    data_tests:
      - holds:
          name: signals_are_finite_and_inside_their_limits
          arguments:
            condition: >
              (n_drug = n_total or (
                ror between ror_lower and ror_upper and prr between prr_lower and prr_upper
                and ror_upper + prr_upper < 1e300
              ))
              and ic between ic_lower and ic_upper and chi_squared >= 0
              and ic_upper + ic_adjusted_upper + coalesce(ebgm_upper, 0) < 1e300
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('drug') }}"
      - name: event
        description: "{{ doc('event') }}"
      - name: n_both
        description: "{{ doc('n_both') }}"
      - name: n_drug
        description: "{{ doc('n_drug') }}"
      - name: n_event
        description: "{{ doc('n_event') }}"
      - name: n_total
        description: "{{ doc('n_total') }}"
      - name: expected
        description: "{{ doc('expected') }}"
      - name: expected_adjusted
        description: "{{ doc('expected_adjusted') }}"
      - name: has_zero_cell
        description: "{{ doc('has_zero_cell') }}"
      - name: chi_squared
        description: "{{ doc('chi_squared') }}"
      - name: ror
        description: "{{ doc('ror') }}"
      - name: ror_lower
        description: "{{ doc('lower_limit') }}"
      - name: ror_upper
        description: "{{ doc('upper_limit') }}"
      - name: is_ror_signal
        description: "{{ doc('is_ratio_signal') }}"
      - name: prr
        description: "{{ doc('prr') }}"
      - name: prr_lower
        description: "{{ doc('lower_limit') }}"
      - name: prr_upper
        description: "{{ doc('upper_limit') }}"
      - name: is_prr_signal
        description: "{{ doc('is_ratio_signal') }}"
      - name: ic
        description: "{{ doc('ic') }}"
      - name: ic_lower
        description: "{{ doc('ic_lower') }}"
      - name: ic_upper
        description: "{{ doc('ic_upper') }}"
      - name: is_ic_signal
        description: "{{ doc('is_ic_signal') }}"
      - name: ic_adjusted
        description: "{{ doc('ic_adjusted') }}"
      - name: ic_adjusted_lower
        description: "{{ doc('ic_lower') }}"
      - name: ic_adjusted_upper
        description: "{{ doc('ic_upper') }}"
      - name: is_ic_adjusted_signal
        description: "{{ doc('is_ic_signal') }}"
      - name: ebgm
        description: "{{ doc('ebgm') }}"
      - name: ebgm_lower
        description: "{{ doc('ebgm_lower') }}"
      - name: ebgm_upper
        description: "{{ doc('ebgm_upper') }}"
      - name: is_ebgm_signal
        description: "{{ doc('is_ebgm_signal') }}"
      - name: description
        description: "{{ doc('event_description') }}"
      - name: risk_per_1000
        description: "{{ doc('risk_per_1000') }}"

  - name: ebgm_priors
    description: >
      One row per dataset, with the prior behind its EBGM scores: a mixture of two Gamma
      distributions.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: status
        description: >
          Whether the prior was `fitted`, there was `too little to fit`, or the fit `did not
          converge`. Without a fit, EBGM is NULL.
      - name: n_pairs
        description: Drug-event pairs seen at least once.
      - name: n_cells
        description: >
          Drug-event pairs with an expected count above zero, seen or not. The fit uses them all.
      - name: alpha_1
        description: The first component's shape.
      - name: beta_1
        description: The first component's rate.
      - name: alpha_2
        description: The second component's shape.
      - name: beta_2
        description: The second component's rate.
      - name: p
        description: The first component's weight.

  - name: net_signals
    description: >
      One row per drug and event that signal by adjusted IC in a dataset of reports, scored again
      net of the other drugs that signal for the event on the same reports.
    data_tests:
      - holds:
          name: net_counts_are_shares_of_the_reports
          arguments: {condition: n_net between 0 and n_both and q_value between 0 and 1}
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('drug') }}"
      - name: event
        description: "{{ doc('event') }}"
      - name: n_both
        description: "{{ doc('n_both') }}"
      - name: n_net
        description: The part of `n_both` that other drugs on the same reports do not account for.
      - name: expected_adjusted
        description: "{{ doc('expected_adjusted') }}"
      - name: ic_net
        description: The information component of `n_net` against `expected_adjusted`.
      - name: ic_net_lower
        description: "{{ doc('lower_limit') }}"
      - name: ic_net_upper
        description: "{{ doc('upper_limit') }}"
      - name: is_net_signal
        description: "{{ doc('is_ic_signal') }}"
      - name: q_value
        description: The false discovery rate at which the pair is a net signal in its dataset.
      - name: explained_by
        description: The drug that took most of the rest of `n_both`. NULL if none took any.

  - name: estimates
    description: >
      One row per dataset, drug, outcome and method, with the method's result as a ratio. 1 means no
      association. ROC analysis judges every method that is here.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('watched_drug') }}"
      - name: outcome
        description: "{{ doc('watched_event') }}"
      - name: method
        description: The method, such as `ror`, `ebgm`, `ic_net` or `ic_delta`.
      - name: n_cases
        description: The reports or patients with both the drug and the outcome.
      - name: estimate
        description: The ratio. For an information component it is 2 to the power of the IC.
      - name: estimate_lower
        description: The lower limit of the method's interval.
      - name: estimate_upper
        description: The upper limit of the method's interval.
      - name: is_signal
        description: Whether the method's own rule makes it a signal.
      - name: drug_level
        description: The level of the group, or `reported` for a single drug.
      - name: outcome_level
        description: The level of the group, or `reported` for a single event.
      - name: description
        description: "{{ doc('event_description') }}"
      - name: calibrated_estimate
        description: >
          The estimate, corrected by the method's usual error on the controls. NULL if the method has
          no row in `empirical_nulls`, or the estimate is 0.
      - name: calibrated_lower
        description: Its lower limit, widened by the spread among the controls.
      - name: calibrated_upper
        description: Its upper limit, widened likewise.
      - name: calibrated_p
        description: The chance that a negative control would be as far from the usual result.
