unit_tests:
  - name: margins_count_reports_and_only_counted_ones
    model: int_report_margins
    given:
      - input: ref('core_cases')
        rows:
          - {dataset: d, report_key: 1, stratum_key: 0}
          - {dataset: d, report_key: 2, stratum_key: 0}
          - {dataset: d, report_key: 3, stratum_key: 0, exclusion: deleted}
      - input: ref('core_case_drugs')
        format: csv
        rows: |
          report_key,drug_key,is_counted
          1,10,true
          1,11,true
          2,10,true
          2,11,false
          3,10,true
      - input: ref('core_case_events')
        format: csv
        rows: |
          report_key,event_key
          1,20
          1,21
          2,20
          3,20
    expect:
      format: csv
      rows: |
        side,item_key,n_reports
        all,0,2
        drug,10,2
        drug,11,1
        event,20,2
        event,21,1
