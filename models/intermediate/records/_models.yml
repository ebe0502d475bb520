models:
  - name: int_exposures
    description: >
      One row per patient and drug or drug group, with the first prescription, the stratum on that
      day, and whether the washout lets it count as new.
  - name: int_exposure_windows
    description: >
      One row per dataset, patient, drug or drug group, and unbroken run of days in which an event
      counts. A window with no end never closes.
  - name: int_record_margins
    description: One row per stratum, and per stratum and drug or event, with its number of reports.
    columns:
      - {name: dataset, data_type: string}
      - {name: side, data_type: string}
      - {name: item_key, data_type: bigint}
      - {name: stratum_key, data_type: bigint}
      - {name: n_reports, data_type: bigint}
  - name: int_record_pairs
    description: One row per drug and event in its window, with the 2x2 table's counts.
    data_tests:
      - holds:
          name: ehr_pairs_have_no_negative_cell
          arguments:
            condition: >
              n_both between 1 and least(n_drug, n_event) and n_drug + n_event - n_both <= n_total
    columns:
      - {name: dataset, data_type: string}
      - {name: drug_key, data_type: bigint}
      - {name: event_key, data_type: bigint}
      - {name: n_both, data_type: bigint}
      - {name: n_drug, data_type: bigint}
      - {name: n_event, data_type: bigint}
      - {name: n_total, data_type: bigint}
  - name: int_record_group_margins
    description: The margins of the health records, with those of the groups added.
    columns:
      - {name: dataset, data_type: string}
      - {name: side, data_type: string}
      - {name: item_key, data_type: bigint}
      - {name: stratum_key, data_type: bigint}
      - {name: n_reports, data_type: bigint}
  - name: int_record_group_pairs
    description: One row per drug and event, either or both a group, with the 2x2 table's counts.
    data_tests:
      - holds:
          name: ehr_group_pairs_have_no_negative_cell
          arguments:
            condition: >
              n_both between 1 and least(n_drug, n_event) and n_drug + n_event - n_both <= n_total
    columns:
      - {name: dataset, data_type: string}
      - {name: drug_key, data_type: bigint}
      - {name: event_key, data_type: bigint}
      - {name: n_both, data_type: bigint}
      - {name: n_drug, data_type: bigint}
      - {name: n_event, data_type: bigint}
      - {name: n_total, data_type: bigint}
  - name: int_self_controlled_counts
    description: >
      One row per risk window, and drug and event (or their groups) with a case in it, with the
      observed and expected people in each window.
  - name: int_self_controlled_scores
    description: The self-controlled counts, with IC delta and its interval.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
    columns:
      - {name: dataset, data_type: string}
      - {name: drug_key, data_type: bigint}
      - {name: event_key, data_type: bigint}
      - {name: n_risk, data_type: bigint}
      - {name: expected_risk, data_type: double}
      - {name: n_same_day, data_type: bigint}
      - {name: expected_same_day, data_type: double}
      - {name: n_month_before, data_type: bigint}
      - {name: expected_month_before, data_type: double}
      - {name: n_year_before, data_type: bigint}
      - {name: expected_year_before, data_type: double}
      - {name: n_years_before, data_type: bigint}
      - {name: expected_years_before, data_type: double}
      - {name: n_exposed, data_type: bigint}
      - {name: control_ratio, data_type: double}
      - {name: ic_delta, data_type: double}
      - {name: ic_delta_lower, data_type: double}
      - {name: ic_delta_upper, data_type: double}
  - name: int_chronograph_shares
    description: One row per event and month, with the share of all drugs' new users who had it.
  - name: int_record_labels
    description: >
      One row per label by which a drug, event or group of the health records can be asked for. A
      code also answers to its description, which is how it meets a term in the reports.
    columns:
      - {name: side, data_type: string}
      - {name: label, data_type: string}
      - {name: level, data_type: string}
      - {name: name, data_type: string}
      - {name: concept_key, data_type: bigint}
      - {name: n_exposed, data_type: bigint}
      - {name: risk, data_type: double}
      - {name: is_description, data_type: boolean}
  - name: int_cohort_entries
    description: >
      One row per comparison and patient who took either arm, with their arm, start, days of follow-
      up, and how many steps of the funnel they pass.
    columns:
      - {name: comparison_key, data_type: bigint}
      - {name: drug_group, data_type: string}
      - {name: drug, data_type: string}
      - {name: drug_key, data_type: bigint}
      - {name: patient_key, data_type: bigint}
      - {name: patient_id, data_type: string}
      - {name: is_target, data_type: boolean}
      - {name: start_date, data_type: date}
      - {name: sex, data_type: string}
      - {name: age, data_type: double}
      - {name: days_followed, data_type: int}
      - {name: steps_passed, data_type: int}
      - {name: is_in_cohort, data_type: boolean}
  - name: int_cohort_covariates
    description: One row per comparison, patient in its cohort, and covariate that they have.
  - name: int_propensity_scores
    description: One row per comparison and patient in its cohort, with the score and its stratum.
    columns:
      - {name: comparison_key, data_type: bigint}
      - {name: patient_key, data_type: bigint}
      - {name: score, data_type: double}
      - {name: stratum, data_type: int}
      - {name: weight, data_type: double}
  - name: int_cohort_ratios
    description: >
      One row per window, comparison and event with a case, with the counts, ratios and diagnostics.
    columns:
      - {name: dataset, data_type: string}
      - {name: drug_group, data_type: string}
      - {name: drug, data_type: string}
      - {name: drug_key, data_type: bigint}
      - {name: event_key, data_type: bigint}
      - {name: n_cases, data_type: bigint}
      - {name: n_exposed, data_type: bigint}
      - {name: comparator_cases, data_type: bigint}
      - {name: comparator_exposed, data_type: bigint}
      - {name: risk_per_1000, data_type: double}
      - {name: comparator_risk_per_1000, data_type: double}
      - {name: risk_ratio, data_type: double}
      - {name: risk_ratio_lower, data_type: double}
      - {name: risk_ratio_upper, data_type: double}
      - {name: crude_risk_ratio, data_type: double}
      - {name: crude_risk_ratio_lower, data_type: double}
      - {name: crude_risk_ratio_upper, data_type: double}
      - {name: person_years, data_type: double}
      - {name: comparator_person_years, data_type: double}
      - {name: n_with_history, data_type: bigint}
      - {name: comparator_with_history, data_type: bigint}
      - {name: detectable_ratio, data_type: double}
      - {name: overlap, data_type: double}
      - {name: comparator_has_signal, data_type: boolean}
      - {name: withheld_because, data_type: string}
      - {name: is_risk_ratio_signal, data_type: boolean}
      - {name: is_preferred, data_type: boolean}
  - name: int_case_series_periods
    description: >
      One row per window, watched or reference pair, case, kind of time and age band, with its days
      and events.
  - name: int_case_series_fits
    description: One row per window and watched or reference pair, with its rate ratio.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        min_reports: "{{ var('min_reports') | as_number }}"
    columns:
      - {name: dataset, data_type: string}
      - {name: drug_key, data_type: bigint}
      - {name: event_key, data_type: bigint}
      - {name: n_cases, data_type: bigint}
      - {name: n_patients, data_type: bigint}
      - {name: expected, data_type: double}
      - {name: rate_ratio, data_type: double}
      - {name: rate_ratio_lower, data_type: double}
      - {name: rate_ratio_upper, data_type: double}
      - {name: before_ratio, data_type: double}
      - {name: is_rate_ratio_signal, data_type: boolean}
      - {name: withheld_because, data_type: string}
