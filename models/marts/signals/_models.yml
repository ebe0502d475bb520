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
              ror between ror_lower and ror_upper and prr between prr_lower and prr_upper
              and ic between ic_lower and ic_upper and chi_squared >= 0
              and ror_upper + prr_upper + ic_upper + ic_adjusted_upper + coalesce(ebgm_upper, 0) < 1e300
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
        description: "{{ doc('lower_limit') }}"
      - name: ic_upper
        description: "{{ doc('upper_limit') }}"
      - name: is_ic_signal
        description: "{{ doc('is_ic_signal') }}"
      - name: ic_adjusted
        description: "{{ doc('ic_adjusted') }}"
      - name: ic_adjusted_lower
        description: "{{ doc('lower_limit') }}"
      - name: ic_adjusted_upper
        description: "{{ doc('upper_limit') }}"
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
