models:
  - name: signal_cases
    config: {meta: {analyst_macros: [create_pair_cases]}}
    description: >
      One row per watched pair and report. `pair_cases` gives the same for any pair, with each
      report's drugs, events and indications.
    data_tests:
      - grain: {arguments: {columns: [dataset, drug, event, report_id]}}
    columns:
      - &dataset {name: dataset, description: "{{ doc('dataset') }}"}
      - &drug {name: drug, description: "{{ doc('watched_drug') }}"}
      - &event {name: event, description: "{{ doc('watched_event') }}"}
      - {name: report_id, description: "{{ doc('report_id') }}"}
      - {name: case_id, description: "{{ doc('case_id') }}"}
      - {name: received_date, description: "As in `reports`."}
      - {name: event_date, description: "As in `reports`."}
      - {name: event_date_precision, description: "As in `reports`."}
      - {name: age, description: "As in `reports`."}
      - {name: age_group, description: "As in `reports`."}
      - {name: sex, description: "As in `reports`."}
      - {name: country, description: "As in `reports`."}
      - {name: reporter, description: "As in `reports`."}
      - {name: is_serious, description: "As in `reports`."}
      - {name: is_fatal, description: "As in `reports`."}
      - {name: is_life_threatening, description: "As in `reports`."}
      - {name: is_hospitalized, description: "As in `reports`."}
      - {name: is_disabling, description: "As in `reports`."}
      - name: onset_days
        description: >
          Days from the first start of the drug, or the vaccination, to the event. NULL unless both
          dates are complete; negative if the event came first.
      - name: is_dechallenge_positive
        description: Whether the event abated when the drug was stopped. NULL if unknown.
      - name: is_rechallenge_positive
        description: Whether it came back when the drug was restarted. NULL if unknown.
      - name: is_event_the_indication
        description: >
          Whether the drug was given for this event, or for any member of its group. NULL if no
          indication is known.

  - name: signal_profiles
    config: {meta: {analyst_macros: [create_pair_profile]}}
    description: >
      One row per watched pair with a report, summarising `signal_cases`. A share is among the
      reports where the value is known, unless its description says otherwise. `pair_profile` gives
      the same for any pair.
    columns:
      - *dataset
      - *drug
      - *event
      - {name: n_both, description: "{{ doc('n_both') }}"}
      - {name: first_received, description: "When the first case arrived."}
      - {name: last_received, description: "When the latest case arrived."}
      - {name: median_days_to_report, description: "The median delay from event to receipt."}
      - {name: median_age, description: "The median age in years."}
      - {name: share_female, description: "The share about women and girls."}
      - {name: share_serious, description: "The share with any serious outcome."}
      - {name: share_fatal, description: "The share with a death."}
      - {name: share_life_threatening, description: "The share with a life-threatening event."}
      - {name: share_hospitalized, description: "The share with a hospital stay."}
      - {name: share_disabling, description: "The share with disability."}
      - {name: share_from_lawyers, description: "The share sent by lawyers, a sign of publicity."}
      - {name: n_with_onset, description: "Reports with an onset on or after the first start."}
      - {name: n_onset_before_start, description: "Reports whose event came before the drug."}
      - {name: onset_days_q1, description: "The lower quartile of days to onset."}
      - {name: onset_days_median, description: "The median of days to onset."}
      - {name: onset_days_q3, description: "The upper quartile of days to onset."}
      - {name: n_dechallenge_positive, description: "Reports where stopping the drug helped."}
      - {name: n_dechallenge_negative, description: "Reports where it did not help."}
      - {name: n_rechallenge_positive, description: "Reports where restarting brought it back."}
      - {name: n_rechallenge_negative, description: "Reports where it did not come back."}
      - {name: n_with_indication, description: "Reports that say why the drug was given."}
      - name: share_event_is_indication
        description: >
          The share of all the pair's reports where the event is also the indication. NULL if none
          gives an indication.
      - name: weibull_shape
        description: >
          The shape of a Weibull fit to the onsets. Below 1 the hazard falls with time, and above 1
          it rises. NULL with fewer than 5 onsets, or if they hardly differ.
      - {name: weibull_shape_lower, description: "{{ doc('lower_limit') }}"}
      - {name: weibull_shape_upper, description: "{{ doc('upper_limit') }}"}
      - {name: weibull_scale, description: "The fit's scale: the days by which 63% have begun."}

  - name: co_reported_drugs
    config: {meta: {analyst_macros: [create_pair_co_reported_drugs]}}
    description: >
      One row per watched pair and each of the other drugs that its reports list most often.
      `pair_co_reported_drugs` gives the same for any pair.
    columns:
      - *dataset
      - *drug
      - *event
      - name: other_drug
        description: Another ingredient on the same reports, suspected or concomitant.
      - {name: n_reports, description: "The pair's reports that list the other drug."}
      - {name: n_suspected, description: "Those on which it has a counted role."}
      - {name: share, description: "`n_reports` as a share of the pair's reports."}
      - {name: share_of_all_reports, description: "The other drug's share of the whole dataset."}
      - {name: share_suspected, description: "`n_suspected` as a share of the pair's reports."}
