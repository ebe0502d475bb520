models:
  - name: signal_review
    description: >
      One row per dataset, drug and event to review: every event of every watched drug and every drug
      of an event that is watched alone, or with no
      watchlist every signal and designated event, and any pair with a decision.
    data_tests:
      - grain: {arguments: {columns: [dataset, drug, event]}}
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('drug') }}"
      - name: event
        description: "{{ doc('event') }}"
      - name: priority
        description: The order of work in the dataset, by `tier` and then `ic_lower`. 1 is read first.
      - name: tier
        description: From 1 (a new signal, or a closed pair that is back) to 6 (closed).
      - name: reason
        description: Why the pair has its tier, in words.
      - name: n_both
        description: "{{ doc('n_both') }}"
      - name: n_fatal
        description: Those in which the patient died.
      - name: n_new
        description: Cases first received on or after `review_since`.
      - name: n_new_fatal
        description: New cases in which the patient died.
      - name: ic_lower
        description: The lower limit of the unadjusted IC, on the log2 scale.
      - name: previous_n_both
        description: Cases received before `review_since`, or with no date.
      - name: previous_ic_lower
        description: "`ic_lower` on the reports before `review_since`. NULL if the pair had no case then."
      - name: is_signal
        description: Whether `ic_lower` is above `ic_threshold`.
      - name: is_new_signal
        description: Whether the pair signals now, and did not at the start of the period.
      - name: is_stronger
        description: Whether an earlier signal has new cases, and `ic_lower` has risen by 0.32, a ratio of 1.25.
      - name: ic_net_lower
        description: The lower limit of the IC net of co-reported drugs. NULL for a pair that is not in `net_signals`.
      - name: explained_by
        description: The co-reported drug that accounts for most of the cases that this one does not.
      - name: is_labelled
        description: Whether the event is in `label_events` for the drug. NULL for a drug with no label.
      - name: is_designated
        description: Whether the event is in the group `designated medical events`.
      - name: is_important
        description: Whether the event is on EMA's list of important medical events. NULL without that list.
      - name: is_indication
        description: Whether the event makes up a tenth or more of the indications reported for the drug, and at least three.
      - name: is_reaction
        description: False for a term such as `off label use`, by a model-labelled list.
      - name: status
        description: "{{ doc('decision_status') }}"
      - name: decided_on
        description: The day of the last decision.
      - name: reviewer
        description: Who made it.
      - name: comment
        description: What they wrote.
      - name: n_since_decision
        description: "{{ doc('n_since_decision') }}"
      - name: n_fatal_since_decision
        description: "{{ doc('n_fatal_since_decision') }}"
      - name: has_returned
        description: Whether a closed pair has since gained enough cases, or a fatal one.
      - name: review_since
        description: The first day of the period. NULL for a dataset with no dates.
      - name: data_through
        description: The day on which the dataset's last report arrived.
  - name: signal_decisions
    description: >
      One row per decision in `decisions/` and dataset in which its pair has a case, under today's
      names. A decision that matches nothing has one row, under the names as written.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('drug') }}"
      - name: event
        description: "{{ doc('event') }}"
      - name: status
        description: "{{ doc('decision_status') }}"
      - name: decided_on
        description: The day of the decision.
      - name: reviewer
        description: Who made it.
      - name: comment
        description: What they wrote.
      - name: data_through
        description: The last day of the data that was reviewed, if the file says.
      - name: n_both_at_decision
        description: Cases as the file gives them, or else those that the decision can have seen when a build first read it.
      - name: n_since_decision
        description: "{{ doc('n_since_decision') }}"
      - name: n_fatal_at_decision
        description: Fatal cases, as for `n_both_at_decision`.
      - name: n_fatal_since_decision
        description: "{{ doc('n_fatal_since_decision') }}"
      - name: ic_lower_at_decision
        description: "`ic_lower` as the file gives it."
      - name: is_matched
        description: Whether the pair has a case in the dataset.
      - name: is_current
        description: Whether this is the pair's last decision. Of several that stand on one day, the most cautious is.
      - name: drug_as_written
        description: The drug as the file names it, in lower case.
      - name: event_as_written
        description: The event as the file names it.
      - name: file
        description: "{{ doc('input_file') }}"
      - name: is_corrected
        description: Whether another decision on the pair that day has a later `recorded_at`.
  - name: label_events
    description: >
      One row per label and event that it gives as a reaction.
    columns:
      - name: drug
        description: The label's ingredient, or its ingredients joined by ` + `.
      - name: event
        description: "{{ doc('event') }}"
      - name: source
        description: The file that says so, or `OnSIDES`.
      - name: section
        description: The section of the label, where known.
      - name: sentence
        description: For a label's text, the first sentence that gives the event.
      - name: label_name
        description: The drug as the source names it, in lower case.
