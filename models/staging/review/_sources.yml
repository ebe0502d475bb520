sources:
  - name: review
    schema: "{{ target.schema }}_work"
    description: Your decisions, and what is already known of drugs and events.
    tables:
      - name: decisions
        identifier: input_decisions
        description: One row per line of a table in `decisions/`.
      - name: label_sections
        identifier: input_label_sections
        description: One row per safety section of a label in `drug_labels/`.
      - name: important_events
        identifier: input_important_events
        description: One row per term on EMA's list of important medical events.
      - name: onsides_effects
        identifier: input_onsides_effects
        description: One row per label and reaction in OnSIDES.
      - name: onsides_terms
        identifier: input_onsides_terms
        description: One row per reaction term in OnSIDES.
      - name: onsides_label_products
        identifier: input_onsides_label_products
        description: One row per label and RxNorm product in OnSIDES.
      - name: onsides_product_ingredients
        identifier: input_onsides_product_ingredients
        description: One row per RxNorm product and ingredient in OnSIDES.
      - name: onsides_ingredients
        identifier: input_onsides_ingredients
        description: One row per RxNorm ingredient in OnSIDES.
