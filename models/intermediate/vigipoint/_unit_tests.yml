unit_tests:
  - name: a_subset_needs_every_criterion_any_value_and_no_exclusion
    model: int_study_matches
    given:
      - input: ref('core_cases')
        rows: []
      - input: ref('int_study_clauses')
        format: sql
        rows: |
          select
            'subset' as part, 'd' as dataset, 1 as selection, 0 as rule, 1 as n_needed,
            cast(null as int) as report_key, feature_key as alternative, *
          from (
            values (false, 2, 1, 10), (false, 2, 1, 11), (false, 2, 2, 20), (true, 1, 3, 30)
          ) as clauses (is_exclusion, n_criteria, criterion, feature_key)
      - input: ref('int_report_features')
        format: csv
        rows: |
          report_key,feature_key
          1,10
          1,20
          2,10
          2,11
          3,11
          3,20
          3,30
    expect:
      rows:
        - {selection: 1, report_key: 1}
