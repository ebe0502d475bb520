unit_tests:
  - name: a_case_counts_in_its_latest_version_and_keeps_its_first_date
    model: stg_faers__cases
    given:
      - input: source('faers', 'demo')
        format: csv
        rows: |
          primaryid,quarter_number,caseid,caseversion,fda_dt
          11,1,1,1,2020-01-01
          12,2,1,2,2020-05-01
          29,1,2,9,2020-01-01
          21,2,2,1,2020-05-01
          31,1,3,1,2020-01-01
          31,2,3,1,2020-01-01
          41,1,,,2020-01-01
          42,1,,,2020-01-01
      - input: source('faers', 'deleted')
        rows: [{caseid: 3}]
      - input: source('faers', 'outc')
        rows:
          - {primaryid: 11, quarter_number: 1, outc_cod: DE}
          - {primaryid: 21, quarter_number: 2, outc_cod: DE}
    expect:
      format: csv
      rows: |
        report_key,n_versions,received_date,is_deleted,is_fatal
        12002,2,2020-01-01,false,false
        21002,2,2020-01-01,false,true
        31002,2,2020-01-01,true,false
        41001,1,2020-01-01,false,false
        42001,1,2020-01-01,false,false
