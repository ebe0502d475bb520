models:
  - name: watchlist
    description: >
      One row per dataset and watched pair: those in `definitions/watchlist`, or else each dataset's
      strongest signals.
    columns:
      - {name: dataset, description: "{{ doc('dataset') }}"}
      - &drug {name: drug, description: "{{ doc('watched_drug') }}"}
      - {name: event, description: "{{ doc('watched_event') }}"}

  - name: watchlist_problems
    description: >
      One row per reason why a line of `definitions/watchlist` is not fully watched.
    columns:
      - {name: drug, description: "The drug on that line, if any."}
      - {name: event, description: "The event on that line, if any."}
      - {name: problem, description: "What is missing from the data."}
      - {name: nearest, description: "The known name that is spelled most like it."}

  - name: evidence
    config: {meta: {analyst_macros: [create_pair_evidence]}}
    description: >
      One row per drug, outcome and dataset, for each watched pair, and each drug that any source
      has with a group of events, yours or shipped. `pair_evidence` gives the same for any pair.
    data_tests:
      - grain: {arguments: {columns: [drug, outcome, dataset]}}
    columns:
      - *drug
      - {name: outcome, description: "{{ doc('watched_event') }}"}
      - name: dataset
        description: A dataset of reports, the risk window of the health records, or `notes`.
      - {name: source, description: "`reports`, `health records` or `notes`."}
      - name: n_cases
        description: >
          Reports with both; new users with the outcome in the risk window; or notes that are
          classed as bleeding and whose patient takes the drug.
      - {name: n_exposed, description: "Reports with the drug, or its new users. NULL for notes."}
      - name: expected
        description: >
          Cases expected if drug and outcome were unrelated. With no cases it is not adjusted. NULL
          if the dataset lacks the drug or the outcome.
      - name: measure
        description: >
          `ic_adjusted` for reports, and NULL for notes. For health records, `log2_risk_ratio` from
          a cohort study, `log2_rate_ratio` from a case series, or else `ic_delta`.
      - name: estimate
        description: The measure, in log2 of observed over expected. NULL with no cases.
      - {name: estimate_lower, description: "{{ doc('lower_limit') }}"}
      - {name: estimate_upper, description: "{{ doc('upper_limit') }}"}
      - name: matched_as
        description: >
          The term, code or group that stands for the outcome in this dataset. NULL if it has none.
      - name: design
        description: >
          `disproportionality` for reports. For health records, `cohort against` a comparator,
          `case series` or `self-controlled screen`. NULL for notes.
      - name: detectable_ratio
        description: >
          For health records, the smallest true ratio that would be found four times in five.
      - name: verdict
        description: >
          `signal`; `no signal`; `too few`, when fewer than `min_reports` cases were both seen and
          expected, or in health records when `detectable_ratio` is above 3; or `cases only` for
          notes, which have no comparator.
      - name: is_net_signal
        description: >
          Whether a signal in reports stands net of co-reported drugs. NULL where `net_signals` has
          no row: for groups, combinations, other sources and pairs that do not signal.
      - name: explained_by
        description: If it does not stand, the co-reported drug that took most of its reports.
