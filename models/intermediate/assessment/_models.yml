models:
  - name: int_name_sets
    description: >
      One row per dataset of reports, set of drugs or events, and member. A set is a group, or one
      reported name on its own. Its label is its name, with its level added if an earlier level
      has a set of that name.
  - name: int_record_sets
    description: >
      One row per label by which a drug, event or group of the health records can be asked for. A
      code also answers to its description, which is how it meets a term in the reports.
  - name: int_note_cases
    description: One row per drug or group and kind of bleeding, with its number of suspected notes.
  - name: int_known_names
    description: >
      One row per name that an analyst's macro accepts, and the ingredient, term or group it means.
  - name: int_case_groups
    description: One row per counted report and group of drugs or events.
  - name: int_group_margins
    description: The margins of `int_report_margins`, with those of each group.
  - name: int_group_pairs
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
  - name: int_report_strata
    description: One row per counted report, with what trends and subgroups divide reports by.
  - name: int_taken_drugs
    description: One row per drug, with the counted reports that list it, suspected or concomitant.
  - name: int_drug_uses
    description: >
      One row per report, suspected drug, course and indication, with the course's start and the
      results of stopping and restarting it.
  - name: int_watchlist_entries
    description: One row per line of the user's watchlist.
  - name: int_watched_pairs
    description: One row per dataset of reports and watched pair.
