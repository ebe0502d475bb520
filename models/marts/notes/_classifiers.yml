models:
  - name: note_models
    # Even with no notes, it says that the rule is in use.
    config: {tags: never_skipped}
    description: One row per model that scores the notes.
    columns:
      - name: model
        description: "{{ doc('note_model') }}"
      - name: strategy
        description: "{{ doc('note_strategy') }}"
      - name: is_default_model
        description: "{{ doc('is_default_model') }}"
      - name: n_features
        description: Features that the model reads.
      - name: status
        description: Why these models are in use, or why none was trained.
      - name: file
        description: The saved model in the data folder.
      - name: exported_sql
        description: >
          For `cart`, a query that gives its probabilities from `screened_notes` and
          `note_features`.
      - name: cutoff
        description: >
          The highest probability below which the default model may safely drop a note that the rule
          found. NULL while the rule decides what is queued.

  - name: note_model_scores
    description: >
      One row per evaluation, model and strategy. The cross-validation rows are the paper's Table 2,
      and the test rows its Table 3. Empty with no trained model.
    columns:
      - name: evaluation
        data_type: string
        description: >
          `cross_validation` (held-out scores of all folds, pooled) or `test`.
      - name: model
        data_type: string
        description: "{{ doc('note_model') }}"
      - name: strategy
        data_type: string
        description: "{{ doc('note_strategy') }}"
      - name: is_default_model
        data_type: boolean
        description: "{{ doc('is_default_model') }}"
      - name: is_chosen
        data_type: boolean
        description: Whether this is the model's best strategy in cross-validation.
      - name: n_notes
        data_type: bigint
        description: Notes scored.
      - name: n_positive
        data_type: bigint
        description: Those with label 1.
      - name: n_bleeding_notes
        data_type: bigint
        description: Those that mention bleeding in any context.
      - name: auroc
        data_type: double
        description: Area under the ROC curve.
      - name: auroc_lower
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: auroc_upper
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: auroc_among_bleeding
        data_type: double
        description: The same among notes that mention bleeding, which is the harder task.
      - name: auroc_among_bleeding_lower
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: auroc_among_bleeding_upper
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: sensitivity
        data_type: double
        description: Share of notes with label 1 that score 0.5 or more.
      - name: sensitivity_lower
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: sensitivity_upper
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: specificity
        data_type: double
        description: Share of notes with label 0 that score under 0.5.
      - name: specificity_lower
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: specificity_upper
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: ppv
        data_type: double
        description: Share of notes scoring 0.5 or more that have label 1.
      - name: ppv_lower
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: ppv_upper
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: f_measure
        data_type: double
        description: Harmonic mean of sensitivity and PPV.
      - name: f_measure_lower
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: f_measure_upper
        data_type: double
        description: "{{ doc('note_measure_limit') }}"
      - name: brier_score
        data_type: double
        description: Mean squared error of the probabilities. Lower is better.

  - name: note_tree_nodes
    description: One row per node of the decision tree. It holds no note text.
    columns:
      - name: node
        data_type: int
        description: "{{ doc('tree_node') }}"
      - name: parent_node
        data_type: int
        description: The node above. NULL for the root.
      - name: depth
        data_type: int
        description: Steps from the root.
      - name: branch
        data_type: string
        description: Whether the parent's feature is `present` or `absent` here.
      - name: feature
        data_type: string
        description: The feature that this node asks about. NULL for a leaf.
      - name: is_leaf
        data_type: boolean
        description: Whether the node gives a result.
      - name: n_notes
        data_type: int
        description: "{{ doc('tree_n_notes') }}"
      - name: n_positive
        data_type: int
        description: "{{ doc('tree_n_positive') }}"
      - name: probability
        data_type: double
        description: "{{ doc('tree_probability') }}"
      - name: rule
        data_type: string
        description: "{{ doc('tree_rule') }}"

  - name: note_tree_rules
    description: One row per leaf of the decision tree. Every note fits exactly one.
    columns:
      - name: node
        data_type: int
        description: "{{ doc('tree_node') }}"
      - name: rule
        data_type: string
        description: "{{ doc('tree_rule') }}"
      - name: probability
        data_type: double
        description: "{{ doc('tree_probability') }}"
      - name: n_notes
        data_type: int
        description: "{{ doc('tree_n_notes') }}"
      - name: n_positive
        data_type: int
        description: "{{ doc('tree_n_positive') }}"

  - name: note_tree_terms
    description: >
      One row per feature of the tree and term that gives it, for finding the features elsewhere. A
      site also comes from the words around a term.
    columns:
      - name: feature
        data_type: string
        description: "{{ doc('note_feature') }}"
      - name: concept
        data_type: string
        description: The term's concept.
      - name: term
        data_type: string
        description: The term as it is matched, in lower case without accents or hyphens.

  - name: note_predictions
    description: >
      One row per screened note and model. The probabilities of training notes are fitted ones, so
      judge a model by `note_model_scores`.
    data_tests:
      - holds:
          name: note_probabilities_are_probabilities
          arguments: {condition: probability between 0 and 1}
    columns:
      - name: note_id
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: model
        data_type: string
        description: "{{ doc('note_model') }}"
      - name: probability
        data_type: double
        description: "{{ doc('note_probability') }}"
      - name: is_default_model
        data_type: boolean
        description: "{{ doc('is_default_model') }}"
