unit_tests:
  - name: large_margins_do_not_overflow
    model: signals
    given:
      - input: ref('int_pair_scores')
        rows:
          - {drug_key: 1, event_key: 2, n_both: 600, n_drug: 60000, n_event: 50000, n_total: 10000000}
      - input: ref('core_items')
        rows: [{side: drug, concept_key: 1}, {side: event, concept_key: 2}]
    expect:
      rows: [{expected: 300, has_zero_cell: false}]
