models:
  - name: note_models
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

  - name: note_model_scores
    description: >
      One row per evaluation, model and strategy. The cross-validation rows are the paper's Table 2,
      and the test rows its Table 3. Empty with no trained model.
    columns:
      - name: evaluation
        description: >
          `cross_validation` (held-out scores of all folds, pooled) or `test`.
      - name: model
        description: "{{ doc('note_model') }}"
      - name: strategy
        description: "{{ doc('note_strategy') }}"
      - name: is_default_model
        description: "{{ doc('is_default_model') }}"
      - name: is_chosen
        description: Whether this is the model's best strategy in cross-validation.
      - name: n_notes
        description: Notes scored.
      - name: n_positive
        description: Those with label 1.
      - name: n_bleeding_notes
        description: Those that mention bleeding in any context.
      - name: auroc
        description: Area under the ROC curve.
      - name: auroc_lower
        description: "{{ doc('note_measure_limit') }}"
      - name: auroc_upper
        description: "{{ doc('note_measure_limit') }}"
      - name: auroc_among_bleeding
        description: The same among notes that mention bleeding, which is the harder task.
      - name: auroc_among_bleeding_lower
        description: "{{ doc('note_measure_limit') }}"
      - name: auroc_among_bleeding_upper
        description: "{{ doc('note_measure_limit') }}"
      - name: sensitivity
        description: Share of notes with label 1 that score 0.5 or more.
      - name: sensitivity_lower
        description: "{{ doc('note_measure_limit') }}"
      - name: sensitivity_upper
        description: "{{ doc('note_measure_limit') }}"
      - name: specificity
        description: Share of notes with label 0 that score under 0.5.
      - name: specificity_lower
        description: "{{ doc('note_measure_limit') }}"
      - name: specificity_upper
        description: "{{ doc('note_measure_limit') }}"
      - name: ppv
        description: Share of notes scoring 0.5 or more that have label 1.
      - name: ppv_lower
        description: "{{ doc('note_measure_limit') }}"
      - name: ppv_upper
        description: "{{ doc('note_measure_limit') }}"
      - name: f_measure
        description: Harmonic mean of sensitivity and PPV.
      - name: f_measure_lower
        description: "{{ doc('note_measure_limit') }}"
      - name: f_measure_upper
        description: "{{ doc('note_measure_limit') }}"
      - name: brier_score
        description: Mean squared error of the probabilities. Lower is better.

  - name: note_tree_nodes
    description: One row per node of the decision tree. It holds no note text.
    columns:
      - name: node
        description: "{{ doc('tree_node') }}"
      - name: parent_node
        description: The node above. NULL for the root.
      - name: depth
        description: Steps from the root.
      - name: branch
        description: Whether the parent's feature is `present` or `absent` here.
      - name: feature
        description: The feature that this node asks about. NULL for a leaf.
      - name: is_leaf
        description: Whether the node gives a result.
      - name: rule
        description: "{{ doc('tree_rule') }}"
      - name: probability
        description: "{{ doc('tree_probability') }}"
      - name: n_notes
        description: "{{ doc('tree_n_notes') }}"
      - name: n_positive
        description: "{{ doc('tree_n_positive') }}"

  - name: note_tree_rules
    description: One row per leaf of the decision tree. Every note fits exactly one.
    columns:
      - name: node
        description: "{{ doc('tree_node') }}"
      - name: rule
        description: "{{ doc('tree_rule') }}"
      - name: probability
        description: "{{ doc('tree_probability') }}"
      - name: n_notes
        description: "{{ doc('tree_n_notes') }}"
      - name: n_positive
        description: "{{ doc('tree_n_positive') }}"

  - name: note_tree_terms
    description: >
      One row per feature of the tree and term that gives it, for finding the features elsewhere. A
      site also comes from the words around a term.
    columns:
      - name: feature
        description: "{{ doc('note_feature') }}"
      - name: concept
        description: The term's concept.
      - name: term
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
        description: "{{ doc('note_id') }}"
      - name: model
        description: "{{ doc('note_model') }}"
      - name: probability
        description: "{{ doc('note_probability') }}"
      - name: is_default_model
        description: "{{ doc('is_default_model') }}"
