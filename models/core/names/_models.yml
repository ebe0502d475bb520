models:
  - name: core_spellings
    description: One row per dataset and exact spelling of a drug or event, with its cleaned name.
    columns:
      - {name: dataset, data_type: string}
      - {name: side, data_type: string}
      - {name: spelling_key, data_type: bigint}
      - {name: name, data_type: string}
      - {name: substances, data_type: string}
      - {name: n_rows, data_type: bigint}
      - {name: dispensed_as, data_type: string}
  - name: core_drug_names
    description: >
      One row per spelling of a reported or prescribed drug, and ingredient, with the source that
      said so. `combination` lists all the ingredients of the spelling. `is_systemic` is false
      only if the name shows a topical, eye, ear or flush product.
    config:
      contract: {enforced: false}
      meta:
        map_drug_names: "{{ var('map_drug_names') | as_bool }}"
    columns:
      - {name: dataset, data_type: string}
      - {name: spelling_key, data_type: bigint}
      - {name: name, data_type: string}
      - {name: n_rows, data_type: bigint}
      - {name: ingredient, data_type: string}
      - {name: combination, data_type: string}
      - {name: source, data_type: string}
      - {name: certainty, data_type: string}
      - {name: product, data_type: string}
      - {name: route, data_type: string}
      - {name: is_systemic, data_type: boolean}
  - name: core_case_products
    description: >
      One row per case, ingredient, product and route, where the product or the route is known.
      `combination` is NULL for a product of one ingredient.
    columns:
      - {name: report_key, data_type: bigint}
      - {name: drug_key, data_type: bigint}
      - {name: combination, data_type: string}
      - {name: product, data_type: string}
      - {name: route, data_type: string}
      - {name: role_rank, data_type: int}
      - {name: is_counted, data_type: boolean}
  - name: core_typed_drugs
    description: >
      One row per drug name that a definition uses or a vocabulary has for a drug in the data, and ingredient. `pvmart
      build` goes no further from here unless the rows change.
    config:
      tags: compared
      contract: {enforced: false}
      meta:
        map_drug_names: "{{ var('map_drug_names') | as_bool }}"
    columns:
      - {name: name, data_type: string}
      - {name: ingredient, data_type: string}
      - {name: combination, data_type: string}
      - {name: source, data_type: string}
  - name: core_items
    description: One row per dataset and single drug or event.
    data_tests:
      - grain: {arguments: {columns: [concept_key]}}
    columns:
      - {name: dataset, data_type: string}
      - {name: side, data_type: string}
      - {name: level, data_type: string}
      - {name: name, data_type: string}
      - {name: concept_key, data_type: bigint}
      - {name: description, data_type: string}
      - {name: n_rows, data_type: bigint}
  - name: core_group_members
    description: One row per member of a group of any level, whether or not a dataset has it.
    columns:
      - {name: side, data_type: string}
      - {name: level, data_type: string}
      - {name: group_name, data_type: string}
      - {name: name, data_type: string}
      - {name: code, data_type: string}
      - {name: code_system, data_type: string}
      - {name: is_own, data_type: boolean}
  - name: core_concept_members
    description: >
      One row per dataset, concept and member. A single drug or event is a set of one. A report
      needs `n_needed` members, which is all of a combination's. In health records, an event's
      members are rows of `core_codes`. A narrowed drug's members count only with its `product` and
      `route`.
    columns:
      - {name: dataset, data_type: string}
      - {name: side, data_type: string}
      - {name: level, data_type: string}
      - {name: name, data_type: string}
      - {name: concept_key, data_type: bigint}
      - {name: member_key, data_type: bigint}
      - {name: n_needed, data_type: int}
      - {name: product, data_type: string}
      - {name: route, data_type: string}
  - name: core_concepts
    description: >
      One row per dataset and drug, event, group, combination or rolled-up code. Its label is its
      name, with its level added if an earlier level has a concept of that name.
    data_tests:
      - grain: {arguments: {columns: [concept_key]}}
    columns:
      - {name: dataset, data_type: string}
      - {name: side, data_type: string}
      - {name: level, data_type: string}
      - {name: name, data_type: string}
      - {name: concept_key, data_type: bigint}
      - {name: label, data_type: string}
      - {name: description, data_type: string}
      - {name: n_rows, data_type: bigint}
      - {name: is_scored, data_type: boolean}
      - {name: is_rolled_up, data_type: boolean}
  - name: core_concept_aliases
    description: >
      One row per text that may be typed, dataset, and what it means there. A group wins over a term
      of its name, and a combination means all of its ingredients. A row with no dataset says that a
      name is valid, or gives another word for the value of a covariate.
    columns:
      - {name: dataset, data_type: string}
      - {name: side, data_type: string}
      - {name: alias, data_type: string}
      - {name: label, data_type: string}
      - {name: level, data_type: string}
      - {name: concept_key, data_type: bigint}
      - {name: is_code, data_type: boolean}
      - {name: is_rolled_up, data_type: boolean}
      - {name: is_suggested, data_type: boolean}
