unit_tests:
  - name: a_case_counts_in_its_latest_version_and_keeps_its_first_date
    model: int_faers_cases
    given:
      - input: ref('stg_faers__reports')
        format: csv
        rows: |
          report_key,report_number,case_number,case_version,version_date,first_date
          11001,11,1,1,2020-01-01,2020-01-01
          12002,12,1,2,2020-05-01,2020-05-01
          29001,29,2,9,2020-01-01,2020-01-01
          21002,21,2,1,2020-05-01,2020-05-01
          31001,31,3,1,2020-01-01,2020-01-01
          31002,31,3,1,2020-01-01,2020-01-01
          41001,41,,,2020-01-01,2020-01-01
          42001,42,,,2020-01-01,2020-01-01
      - input: ref('stg_faers__deleted_cases')
        rows: [{case_number: 3}]
      - input: ref('stg_faers__outcomes')
        rows: [{report_key: 11001, outcome: DE}, {report_key: 21002, outcome: DE}]
    expect:
      format: csv
      rows: |
        report_key,n_versions,received_date,is_deleted,is_fatal
        12002,2,2020-01-01,false,false
        21002,2,2020-01-01,false,true
        31002,2,2020-01-01,true,false
        41001,1,2020-01-01,false,false
        42001,1,2020-01-01,false,false

  - name: only_cases_that_agree_on_everything_are_duplicates
    model: int_screened_cases
    overrides:
      vars: {drop_duplicates: true}
    given:
      - input: ref('int_cases')
        format: csv
        rows: |
          dataset,report_key,is_deleted,received_date,event_date,event_date_precision,age,sex,country
          faers,1,false,2020-03-01,2020-01-01,day,70,F,US
          faers,2,false,2020-02-01,2020-01-01,day,70,F,US
          faers,3,false,2020-02-01,2020-01-01,month,70,F,US
          faers,4,false,2020-02-01,2020-01-01,day,70,F,US
          faers,5,true,2020-01-02,2020-01-01,day,70,F,US
          faers,6,false,2020-02-01,2020-01-01,day,70,F,US
      - input: ref('int_case_drugs')
        format: csv
        rows: |
          report_key,drug_key,is_counted
          1,1,true
          2,1,true
          3,1,true
          4,1,true
          4,2,false
          5,1,true
          6,1,false
      - input: ref('int_case_events')
        format: csv
        rows: |
          report_key,event_key
          1,1
          2,1
          3,1
          4,1
          5,1
          6,1
    expect:
      format: csv
      rows: |
        report_key,exclusion,original_key
        1,duplicate,2
        2,,
        3,,
        4,,
        5,deleted,
        6,no counted drug,
