sources:
  - name: definitions
    schema: "{{ target.schema }}_work"
    description: Your own lists, from `definitions/`.
    tables:
      - name: drug_names
        identifier: input_drug_names
        description: One row per drug name and ingredient.
      - name: event_names
        identifier: input_event_names
        description: One row per term and the event that it counts as.
      - name: groups
        identifier: input_groups
        description: One row per member of a group.
      - name: watchlist
        identifier: input_watchlist
        description: One row per pair to follow.
      - name: label_events
        identifier: input_label_events
        description: One row per drug and event on its label.
      - name: studies
        identifier: input_studies
        description: One row per value, comparator, nest or bin in `studies.yml`.
      - name: known_effects
        identifier: input_known_effects
        description: One row per term or code of a known effect.
      - name: reference_pairs
        identifier: input_reference_pairs
        description: One row per positive or negative control.
      - name: excluded_cases
        identifier: input_excluded_cases
        description: One row per case that is not to count.
      - name: concepts
        identifier: input_concepts
        description: One row per phrase to find in notes.
  - name: vocabularies
    schema: "{{ target.schema }}_work"
    description: The vocabularies that you supplied in `vocabularies/`.
    tables:
      - name: fda_products
        identifier: input_fda_products
        description: Drugs@FDA's products.
      - name: products
        identifier: input_products
        description: The rows of any other table of products and their substances.
      - name: unii_names
        identifier: input_unii_names
        description: One row per name of a substance in FDA's UNII list.
      - name: rxnorm_names
        identifier: input_rxnorm_names
        description: One row per name of an RxNorm concept.
      - name: atc
        identifier: input_atc
        description: One row per ATC code.
      - name: meddra_hierarchy
        identifier: input_meddra_hierarchy
        description: One row per path from a preferred term to its organ class.
      - name: meddra_llt
        identifier: input_meddra_llt
        description: One row per lowest level term.
      - name: meddra_smqs
        identifier: input_meddra_smqs
        description: One row per SMQ.
      - name: meddra_smq_content
        identifier: input_meddra_smq_content
        description: One row per member of an SMQ.
      - name: umls_names
        identifier: input_umls_names
        description: One row per name of a UMLS concept.
      - name: umls_types
        identifier: input_umls_types
        description: One row per semantic type of a UMLS concept.
