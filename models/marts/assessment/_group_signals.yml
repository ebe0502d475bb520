models:
  - name: group_signals
    description: >
      One row per dataset, drug and event seen together, where the drug, the event or both are a
      group. A report counts once in a group. EBGM uses the prior of the dataset's ungrouped pairs.
    columns:
      - {name: dataset, description: "{{ doc('dataset') }}"}
      - name: drug_level
        description: >
          `reported` for a single drug, or else the `level` in `drug_groups`.
      - {name: drug, description: "The ingredient, or the name of the group."}
      - name: event_level
        description: "{{ doc('ehr_event_level') }}"
      - {name: event, description: "The term or code, or the name of the group."}
      - {name: n_both, description: "{{ doc('n_both') }}"}
      - {name: n_drug, description: "{{ doc('n_drug') }}"}
      - {name: n_event, description: "{{ doc('n_event') }}"}
      - {name: n_total, description: "{{ doc('n_total') }}"}
      - {name: expected, description: "{{ doc('expected') }}"}
      - {name: expected_adjusted, description: "{{ doc('expected_adjusted') }}"}
      - {name: has_zero_cell, description: "{{ doc('has_zero_cell') }}"}
      - {name: chi_squared, description: "{{ doc('chi_squared') }}"}
      - {name: ror, description: "{{ doc('ror') }}"}
      - {name: ror_lower, description: "{{ doc('lower_limit') }}"}
      - {name: ror_upper, description: "{{ doc('upper_limit') }}"}
      - {name: is_ror_signal, description: "{{ doc('is_ratio_signal') }}"}
      - {name: prr, description: "{{ doc('prr') }}"}
      - {name: prr_lower, description: "{{ doc('lower_limit') }}"}
      - {name: prr_upper, description: "{{ doc('upper_limit') }}"}
      - {name: is_prr_signal, description: "{{ doc('is_ratio_signal') }}"}
      - {name: ic, description: "{{ doc('ic') }}"}
      - {name: ic_lower, description: "{{ doc('ic_lower') }}"}
      - {name: ic_upper, description: "{{ doc('ic_upper') }}"}
      - {name: is_ic_signal, description: "{{ doc('is_ic_signal') }}"}
      - {name: ic_adjusted, description: "{{ doc('ic_adjusted') }}"}
      - {name: ic_adjusted_lower, description: "{{ doc('ic_lower') }}"}
      - {name: ic_adjusted_upper, description: "{{ doc('ic_upper') }}"}
      - {name: is_ic_adjusted_signal, description: "{{ doc('is_ic_signal') }}"}
      - {name: ebgm, description: "{{ doc('ebgm') }}"}
      - {name: ebgm_lower, description: "{{ doc('ebgm_lower') }}"}
      - {name: ebgm_upper, description: "{{ doc('ebgm_upper') }}"}
      - {name: is_ebgm_signal, description: "{{ doc('is_ebgm_signal') }}"}
      - {name: description, description: "{{ doc('event_description') }}"}
      - {name: risk_per_1000, description: "{{ doc('risk_per_1000') }}"}
