unit_tests:
  - name: short_reports_are_duplicates_only_if_they_agree_on_everything
    model: core_case_matches
    overrides:
      vars: {drop_duplicates: true}
    given:
      - {input: "ref('stg_vaers__cases')", rows: []}
      - {input: "ref('stg_flat__cases')", rows: []}
      - {input: "ref('stg_definitions__excluded_cases')", rows: []}
      - {input: "ref('countries')", rows: []}
      - {input: "ref('country_spellings')", rows: []}
      - {input: "ref('age_groups')", rows: [{age_group: all, from_age: 0, below_age: 120}]}
      - input: ref('stg_faers__cases')
        format: csv
        rows: |
          dataset,report_key,is_deleted,received_date,event_date,event_date_precision,age,sex,country
          faers,1,false,2020-03-01,2020-01-02,day,70,F,US
          faers,2,false,2020-02-01,2020-01-02,day,70,F,US
          faers,3,false,2020-02-01,2020-01-02,month,70,F,US
          faers,4,false,2020-02-01,2020-01-02,day,70,F,US
          faers,5,true,2020-01-02,2020-01-02,day,70,F,US
          faers,6,false,2020-02-01,2020-01-02,day,70,F,US
      - input: ref('core_case_drugs')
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
      - input: ref('core_case_events')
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
        report_key,other_key,is_exact,is_excluded
        1,2,true,true
