models:
  - name: active_comparator_risks
    config: {meta: {analyst_macros: [create_pair_incidence]}}
    description: >
      One row per window, comparison, and event or event group with a case. It is a cohort study of
      the new users of a drug against those of a comparator, adjusted by propensity score.
      `pair_incidence` gives the risk over time.
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('window_dataset') }}"
      - name: drug_group
        data_type: string
        description: "{{ doc('comparator_group') }}"
      - name: drug
        data_type: string
        description: "{{ doc('ehr_drug') }}"
      - name: event
        data_type: string
        description: "{{ doc('ehr_event') }}"
      - name: event_level
        data_type: string
        description: "{{ doc('ehr_event_level') }}"
      - name: description
        data_type: string
        description: "{{ doc('event_description') }}"
      - name: n_cases
        data_type: bigint
        description: >
          New users of the drug whose first record of the event came while they were followed.
      - name: n_exposed
        data_type: bigint
        description: >
          New users of the drug who were followed in the window, and had not had the event.
      - name: comparator_cases
        data_type: bigint
        description: The same as `n_cases`, for the comparator.
      - name: comparator_exposed
        data_type: bigint
        description: The same as `n_exposed`, for the comparator.
      - name: risk_per_1000
        data_type: double
        description: >
          Cases per 1,000 new users of the drug, however soon they left. `pair_incidence` allows for
          those who left.
      - name: comparator_risk_per_1000
        data_type: double
        description: The same for the comparator.
      - name: risk_ratio
        data_type: double
        description: >
          The Mantel-Haenszel ratio of cases per day followed, over strata of the propensity score.
          It is 0 if the drug has no case. If the comparator has none, each arm gets half a case.
          NULL if no stratum has a case and both arms.
      - name: risk_ratio_lower
        data_type: double
        description: "{{ doc('lower_limit') }}"
      - name: risk_ratio_upper
        data_type: double
        description: "{{ doc('upper_limit') }}"
      - name: is_risk_ratio_signal
        data_type: boolean
        description: >
          Whether the lower limit is above 1, with at least `min_reports` cases and no reason to
          withhold the flag.
      - name: withheld_because
        data_type: string
        description: >
          Why the arms cannot be compared, if so. It names poor overlap, or the covariate with the
          worst balance.
      - name: crude_risk_ratio
        data_type: double
        description: The ratio of cases per day followed, with no strata.
      - name: crude_risk_ratio_lower
        data_type: double
        description: "{{ doc('lower_limit') }}"
      - name: crude_risk_ratio_upper
        data_type: double
        description: "{{ doc('upper_limit') }}"
      - name: person_years
        data_type: double
        description: The years for which the new users of the drug were followed.
      - name: comparator_person_years
        data_type: double
        description: The same for the comparator.
      - name: n_with_history
        data_type: bigint
        description: New users of the drug who are left out because they had had the event.
      - name: comparator_with_history
        data_type: bigint
        description: The same for the comparator.
      - name: detectable_ratio
        data_type: double
        description: The smallest true ratio that this many cases would show four times in five.
      - name: overlap
        data_type: double
        description: >
          The share of the information that is left within the strata, from 1 for arms that are
          alike to 0 for arms with nothing in common.
      - name: comparator_has_signal
        data_type: boolean
        description: >
          Whether a comparator drug signals for the event by IC delta. A ratio near 1 may then mean
          that both cause it.

  - name: cohort_funnel
    description: >
      One row per comparison and step, with the people left in each arm. Those who had an event
      before are then left out for that event alone.
    columns:
      - name: drug_group
        data_type: string
        description: "{{ doc('comparator_group') }}"
      - name: drug
        data_type: string
        description: "{{ doc('ehr_drug') }}"
      - name: step_number
        data_type: int
        description: The order of the step.
      - name: step
        data_type: string
        description: What a patient must have done to pass it.
      - name: n_exposed
        data_type: bigint
        description: People left who started with the drug, or with both on one day.
      - name: comparator_exposed
        data_type: bigint
        description: People left who started with a comparator.

  - name: cohort_balance
    description: >
      One row per comparison and covariate, with how far the arms differ before and after
      stratifying. It is computed when asked.
    columns:
      - name: drug_group
        data_type: string
        description: "{{ doc('comparator_group') }}"
      - name: drug
        data_type: string
        description: "{{ doc('ehr_drug') }}"
      - name: covariate
        data_type: string
        description: >
          Age, sex, year, an earlier `event=` or `drug=`, or how many of those the patient had.
      - name: drug_mean
        data_type: double
        description: The mean among the drug's new users; for a yes or no, the share.
      - name: comparator_mean
        data_type: double
        description: The same for the comparator.
      - name: drug_mean_after
        data_type: double
        description: >
          The mean when each patient is weighted by the other arm's share of their stratum.
      - name: comparator_mean_after
        data_type: double
        description: The same for the comparator.
      - name: difference_before
        data_type: double
        description: The difference of the means, in standard deviations.
      - name: difference_after
        data_type: double
        description: The same for the weighted means. NULL if no stratum has both arms.
      - name: is_balanced
        data_type: boolean
        description: Whether `difference_after` is within 0.1 plus three standard errors of 0.

  - name: case_series_estimates
    description: >
      One row per window and watched pair or reference pair. It is a self-controlled case series,
      which compares the window after the first prescription with the same patients' other time.
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('window_dataset') }}"
      - name: drug
        data_type: string
        description: "{{ doc('ehr_drug') }}"
      - name: event
        data_type: string
        description: "{{ doc('ehr_event') }}"
      - name: description
        data_type: string
        description: "{{ doc('event_description') }}"
      - name: window
        quote: true
        data_type: string
        description: The first and last day after the first prescription, as in `1-60`.
      - name: n_cases
        data_type: bigint
        description: New users whose first record of the event is in the window.
      - name: n_patients
        data_type: bigint
        description: New users whose first record of it is at any time under observation.
      - name: expected
        data_type: double
        description: The cases that the window would hold at the baseline rate.
      - name: rate_ratio
        data_type: double
        description: >
          The rate in the window over that at baseline, adjusted for age. It is 0 with no case. If
          the baseline has none, each gets half a case.
      - name: rate_ratio_lower
        data_type: double
        description: "{{ doc('lower_limit') }}"
      - name: rate_ratio_upper
        data_type: double
        description: "{{ doc('upper_limit') }}"
      - name: before_ratio
        data_type: double
        description: The same for the day of the start and the 30 days before it.
      - name: is_rate_ratio_signal
        data_type: boolean
        description: >
          Whether the lower limit is above 1, with at least `min_reports` cases and no reason to
          withhold the flag.
      - name: withheld_because
        data_type: string
        description: Which assumption of the method the pair breaks, if any.
