models:
  - name: int_ehr_drug_sets
    description: One row per prescribed drug and set that holds it, which is itself or a group.
  - name: int_ehr_event_groups
    description: >
      One row per way of coding an event (`code_key`) and group that holds it: an ancestor of its
      Read or ICD code, or a group from `event_groups`.
  - name: int_ehr_outcomes
    description: One row per event, rolled-up code or event group in the health records.
  - name: int_outcome_records
    description: One row per coded record, under its event and again under each of its groups.
  - name: int_ehr_group_margins
    description: The margins of the health records, with those of the groups added.
  - name: int_ehr_group_pairs
    description: One row per drug and event, either or both a group, with the 2x2 table's counts.
    data_tests:
      - holds:
          name: ehr_group_pairs_have_no_negative_cell
          arguments:
            condition: >
              n_both between 1 and least(n_drug, n_event) and n_drug + n_event - n_both <= n_total
  - name: int_ehr_group_scores
    description: The group pairs, scored under their dataset's own prior.
    config:
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        ebgm_level: "{{ var('ebgm_level') | as_number }}"
