models:
  - name: roc_summary
    description: >
      One row per dataset, drug and method, with the areas under its ROC curve.
    config: &roc_settings
      meta:
        confidence_level: "{{ var('confidence_level') | as_number }}"
        roc_fpr_limit: "{{ var('roc_fpr_limit') | as_number }}"
        roc_resamples: "{{ var('roc_resamples') | as_number }}"
        roc_seed: "{{ var('roc_seed') | as_number }}"
    data_tests:
      - grain: {arguments: {columns: [dataset, drug, method]}}
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('roc_drug') }}"
      - name: method
        description: "{{ doc('roc_method') }}"
      - name: n_positives
        description: Known effects, or positive reference pairs.
      - name: n_negatives
        description: The dataset's other events, or negative reference pairs.
      - name: auc
        description: The chance that a positive scores above a negative, with ties counted half.
      - name: auc_lower
        description: The lower limit of DeLong's interval. NULL with one positive or one negative.
      - name: auc_upper
        description: The upper limit of DeLong's interval.
      - name: auc_se
        description: DeLong's standard error.
      - name: partial_auc
        description: >
          The raw area up to the false positive rate `roc_fpr_limit`, which is also its highest
          value.
      - name: partial_auc_lower
        description: The lower limit of its bootstrap interval.
      - name: partial_auc_upper
        description: The upper limit of its bootstrap interval.
      - name: standardised_partial_auc
        description: The partial area on McClish's scale, where chance is 0.5 and the best is 1.

  - name: roc_curves
    description: >
      One row per corner of each ROC curve. Straight lines between the points draw the whole
      curve.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('roc_drug') }}"
      - name: method
        description: "{{ doc('roc_method') }}"
      - name: point
        description: The order along the curve, from 0.
      - name: threshold
        description: >
          The lowest score that counts as a signal here. NULL at the origin, and at the point that
          takes in the pairs never seen.
      - name: false_positive_rate
        description: The share of negatives that reach the threshold.
      - name: true_positive_rate
        description: The share of positives that reach the threshold.

  - name: roc_comparisons
    description: >
      One row per drug, measure, and two methods on one dataset or one method on two datasets. No
      p-value is corrected for the number of tests.
    config: *roc_settings
    columns:
      - name: drug
        description: "{{ doc('roc_drug') }}"
      - name: dataset_a
        description: The first dataset.
      - name: method_a
        description: The first method.
      - name: dataset_b
        description: The second dataset.
      - name: method_b
        description: The second method.
      - name: measure
        description: Either `auc` or `partial_auc`.
      - name: test
        description: >
          `delong` for two methods, `hanley-mcneil` for two datasets, and `bootstrap` for partial
          areas.
      - name: value_a
        description: The first area.
      - name: value_b
        description: The second area.
      - name: difference
        description: The first area less the second.
      - name: z
        description: The difference over its standard error. NULL if that cannot be estimated.
      - name: p_value
        description: Two-sided.

  - name: known_effect_detections
    description: >
      One row per dataset, known effect and method, which says whether the method's rule for a
      signal finds the effect under any of its codes.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: "{{ doc('drug') }}"
      - name: effect
        description: The name of the known effect, in lower case.
      - name: method
        description: One of `ror`, `prr`, `ic`, `ebgm` and `ic_delta`.
      - name: is_found
        description: Whether any of its terms or codes is a signal.
      - name: status
        description: >
          `found`, `no signal`, `never seen together`, `event not in dataset`, `drug not in
          dataset` or `drug in no dataset`.
      - name: lower_limit
        description: The method's highest lower limit among the effect's codes.

  - name: reference_pair_scores
    description: >
      One row per dataset and reference pair, with the scores that place it on the ROC curves.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: drug
        description: The ingredient, or a combination product's name.
      - name: outcome
        description: The event or group.
      - name: is_positive
        description: The pair's label.
      - name: status
        description: >
          `seen`, `never seen together`, `event not in dataset`, `drug not in dataset` or `drug in
          no dataset`.
      - name: ror
        description: "{{ doc('control_score') }}"
      - name: ror_lower
        description: "{{ doc('control_score') }}"
      - name: prr
        description: "{{ doc('control_score') }}"
      - name: prr_lower
        description: "{{ doc('control_score') }}"
      - name: ic
        description: "{{ doc('control_score') }}"
      - name: ic_lower
        description: "{{ doc('control_score') }}"
      - name: ebgm
        description: "{{ doc('control_score') }}"
      - name: ebgm_lower
        description: "{{ doc('control_score') }}"
      - name: ic_delta_lower
        description: "{{ doc('control_score') }}"
