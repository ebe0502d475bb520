models:
  - name: int_report_margins
    description: One row per stratum, and per stratum and drug or event, with its number of reports.
  - name: int_report_pairs
    description: One row per drug and event on the same counted report, with the 2x2 table's counts.
    data_tests:
      - grain: {arguments: {columns: [drug_key, event_key]}}
      - holds:
          name: report_pairs_have_no_negative_cell
          arguments:
            condition: >
              n_both between 1 and least(n_drug, n_event) and n_drug + n_event - n_both <= n_total
  - name: int_report_priors
    description: One row per dataset of reports, with its fitted EBGM prior.
  - name: int_report_scores
    description: The pairs, with adjusted expected counts, Gamma intervals and EBGM.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        ebgm_level: "{{ var('ebgm_level') | as_number }}"

unit_tests:
  - name: margins_count_reports_and_only_counted_ones
    model: int_report_margins
    given:
      - input: ref('int_counted_reports')
        rows:
          - {dataset: d, report_key: 1, stratum_key: 0}
          - {dataset: d, report_key: 2, stratum_key: 0}
      - input: ref('int_case_drugs')
        format: csv
        rows: |
          report_key,drug_key,is_counted
          1,10,true
          1,11,true
          2,10,true
          2,11,false
          3,10,true
      - input: ref('int_case_events')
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
