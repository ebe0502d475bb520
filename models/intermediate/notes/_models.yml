models:
  - name: int_notes
    description: >
      One row per note, without its text: its patient, its label after any review, and whether the
      cohort selects it.
  - name: int_note_texts
    description: >
      One row per note to screen, with its text. It refuses an id that stands for different notes.
  - name: int_supplied_terms
    description: One row per term and concept in `definitions/concepts` or UMLS.
  - name: int_note_lexicon
    description: >
      One row per term, as it is matched, and concept. `source` says which vocabulary gave it.
      Empty when there are no notes.
  - name: int_note_vectors
    description: One row per screened note, with its list of features and the rule's verdict.
  - name: int_labelled_notes
    description: One row per screened note that has a label, marked as for training or for the test.
  - name: int_training_notes
    description: The labelled notes with their text, which only the bag-of-words baseline reads.
  - name: int_note_classifiers
    description: One row that holds the trained or saved models as JSON, and why they are in use.
    config:
      meta:
        note_folds: "{{ var('note_folds') | as_number }}"
        note_selection_seeds: "{{ var('note_selection_seeds') | as_number }}"
        note_forest_trees: "{{ var('note_forest_trees') | as_number }}"
        note_seed: "{{ var('note_seed') | as_number }}"
        note_model_file: "{{ var('note_model_file') or '' }}"
        confidence_level: "{{ var('confidence_level') | as_number }}"
