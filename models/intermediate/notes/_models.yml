models:
  - name: int_bleeding_cohort
    description: One row per emergency visit that qualifies for screening.
  - name: int_notes
    description: >
      One row per note, without its text: its patient, its label after any review, and whether the
      cohort selects it. It refuses an id that stands for different notes.
    columns:
      - {name: note_id, data_type: string}
      - {name: patient_id, data_type: string}
      - {name: visit_id, data_type: string}
      - {name: note_date, data_type: date}
      - {name: label, data_type: int}
      - {name: split, data_type: string}
      - {name: selection, data_type: string}
      - {name: is_repeated, data_type: boolean}
      - {name: is_reviewed, data_type: boolean}
      - {name: n_characters, data_type: int}
  - name: int_note_texts
    description: One row per note to screen, with its text.
  - name: int_note_lexicon
    description: >
      One row per term, as it is matched, and concept. `source` says which vocabulary gave it. Empty
      when there are no notes.
  - name: int_note_mentions
    description: One row per mention of a concept in a screened note.
  - name: int_note_drugs
    description: One row per screened note and drug that its patient takes.
  - name: int_note_vectors
    description: >
      One row per screened note, with its list of features, the rule's verdict and the bleed's
      severity. `bleeding_facts` gathers what the note and the labs say, and `judged_bleeds` weighs it.
  - name: int_training_notes
    description: >
      One row per screened note that has a label, marked as for training or for the test. Only the
      models of words read its text.
    columns:
      - {name: note_id, data_type: string}
      - {name: patient, data_type: string}
      - {name: label, data_type: int}
      - {name: is_test, data_type: boolean}
      - {name: features, data_type: varchar array}
      - {name: meets_rule, data_type: boolean}
      - {name: text, data_type: string}
  - name: int_note_classifiers
    description: One row that holds the trained or saved models as JSON, and why they are in use.
    config:
      tags: [reads_note_models, never_skipped]
      meta:
        note_folds: "{{ var('note_folds') | as_number }}"
        note_selection_seeds: "{{ var('note_selection_seeds') | as_number }}"
        note_forest_trees: "{{ var('note_forest_trees') | as_number }}"
        note_seed: "{{ var('note_seed') | as_number }}"
        note_target_sensitivity: "{{ var('note_target_sensitivity') | as_number }}"
        note_model_file: "{{ var('note_model_file') or '' }}"
        confidence_level: "{{ var('confidence_level') | as_number }}"
        data_folder: "{{ env_var('PVMART_DATA', '') }}"
        has_input_tables: "{{ (var('input_tables') | length > 0) | as_bool }}"
