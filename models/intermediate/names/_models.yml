models:
  - name: int_country_spellings
    description: One row per upper-case spelling of a country, with its two-letter code.
    columns:
      - name: spelling
        data_tests: [unique]
  - name: int_drug_spellings
    description: One row per dataset and exact spelling of a drug name and its `prod_ai`.
  - name: int_drug_synonyms
    description: One row per statement, by the user, FAERS or Drugs@FDA, of what a name contains.
  - name: int_drug_ingredients
    description: One row per spelling of a drug on a report, and ingredient.
    config: &drug_mapping
      meta:
        map_drug_names: "{{ var('map_drug_names') | as_bool }}"
  - name: int_group_members
    description: One row per member of a user's group, or of a shipped group that none replaces.
  - name: int_defined_drug_names
    description: One row per drug name that a definition or vocabulary uses.
  - name: int_defined_drugs
    description: One row per drug name in a definition or vocabulary, and ingredient.
    config: *drug_mapping
  - name: int_drugs
    description: One row per dataset of reports and ingredient.
    columns:
      - name: drug_key
        data_tests: [unique]
  - name: int_event_spellings
    description: One row per dataset and exact spelling of an event term.
  - name: int_events
    description: One row per dataset of reports and event term.
    columns:
      - name: event_key
        data_tests: [unique]
