models:
  - name: int_report_margins
    description: One row per stratum, and per stratum and drug or event, with its number of reports.
  - name: int_report_pairs
    description: One row per drug and event on the same counted report, with the 2x2 table's counts.
    data_tests:
      - grain: {arguments: {columns: [drug_key, event_key]}}
      - holds:
          name: report_pairs_have_no_negative_cell
          arguments:
            condition: >
              n_both between 1 and least(n_drug, n_event) and n_drug + n_event - n_both <= n_total
  - name: int_priors
    description: One row per dataset, with its fitted EBGM prior.
  - name: int_pair_scores
    description: >
      The pairs of reports and of health records, with adjusted expected counts, Gamma intervals and
      EBGM.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        ebgm_level: "{{ var('ebgm_level') | as_number }}"
  - name: int_case_groups
    description: One row per counted report and group of drugs or events.
  - name: int_report_group_margins
    description: The margins of `int_report_margins`, with those of each group.
  - name: int_report_group_pairs
    description: One row per pair on the same counted report whose drug, event or both are a group.
    data_tests:
      - holds:
          name: group_pairs_have_no_negative_cell
          arguments:
            condition: >
              n_both between 1 and least(n_drug, n_event) and n_drug + n_event - n_both <= n_total
  - name: int_group_scores
    description: The group pairs, scored under the prior that the dataset's reported pairs gave.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        ebgm_level: "{{ var('ebgm_level') | as_number }}"
  - name: int_gamma_quantiles
    description: >
      One row per probability and short range of shapes, with the curve of the Gamma quantile there.
      The macro `log2_gamma_quantile` reads it, so that analysts' macros need no Python.
    config:
      meta:
        analyst_macros: [create_log2_gamma_quantile]
  - name: int_shared_signals
    description: >
      One row per pair of reports that signals by adjusted IC, and contest that it is in: a set of
      drugs that all signal for the event on the same reports. A pair in no contest has one row.
  - name: int_net_scores
    description: One row per such pair, scored on its share of the reports that it contests.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
