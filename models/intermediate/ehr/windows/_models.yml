models:
  - name: int_exposures
    description: >
      One row per patient and drug or drug group, with the first prescription, the stratum on that
      day, and whether the washout lets it count as new.
  - name: int_exposure_windows
    description: >
      One row per dataset, patient, drug or drug group, and unbroken run of days in which an event
      counts. A window with no end never closes.
  - name: int_ehr_margins
    description: One row per stratum, and per stratum and drug or event, with its number of reports.
  - name: int_ehr_pairs
    description: One row per drug and event in its window, with the 2x2 table's counts.
    data_tests:
      - holds:
          name: ehr_pairs_have_no_negative_cell
          arguments:
            condition: >
              n_both between 1 and least(n_drug, n_event) and n_drug + n_event - n_both <= n_total
  - name: int_ehr_priors
    description: One row per dataset of health records, with its fitted EBGM prior.
  - name: int_ehr_scores
    description: The pairs, with adjusted expected counts, Gamma intervals and EBGM.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        ebgm_level: "{{ var('ebgm_level') | as_number }}"
  - name: int_ehr_labels
    description: One row per dataset and drug, event or group, with its key in the counts.
