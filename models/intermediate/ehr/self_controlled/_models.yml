models:
  - name: int_starter_periods
    description: >
      One row per new user of a drug or drug group and observation period, in days from the first
      prescription.
  - name: int_starter_events
    description: One row per new user and record made under observation, with its day.
  - name: int_self_controlled_counts
    description: >
      One row per drug and event (or their groups) with a case in the risk window, with the observed
      and expected people in each window.
  - name: int_self_controlled_scores
    description: The self-controlled counts, with IC delta and its interval.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
  - name: int_chronograph_starters
    description: One row per drug or drug group and month, with its new users under observation.
  - name: int_chronograph_shares
    description: One row per event and month, with the share of all drugs' new users who had it.
