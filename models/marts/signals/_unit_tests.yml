unit_tests:
  - name: large_margins_do_not_overflow
    model: signals
    given:
      - input: ref('int_report_scores')
        rows:
          - {drug_key: 1, event_key: 2, n_both: 600, n_drug: 60000, n_event: 50000, n_total: 10000000}
      - input: ref('int_drugs')
        rows: [{dataset: d, drug_key: 1, drug: a}]
      - input: ref('int_events')
        rows: [{dataset: d, event_key: 2, event: b}]
      - input: ref('int_ehr_scores')
        rows: []
      - input: ref('int_ehr_labels')
        rows: []
    expect:
      rows: [{expected: 300, has_zero_cell: false}]
