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
      - grain: {arguments: {columns: [dataset, reference_set, drug, method]}}
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('dataset') }}"
      - name: drug
        data_type: string
        description: "{{ doc('roc_drug') }}"
      - name: method
        data_type: string
        description: "{{ doc('roc_method') }}"
      - name: n_positives
        data_type: bigint
        description: Known effects, or positive reference pairs.
      - name: n_negatives
        data_type: bigint
        description: The dataset's other events, or negative reference pairs.
      - name: auc
        data_type: double
        description: The chance that a positive scores above a negative, with ties counted half.
      - name: auc_lower
        data_type: double
        description: The lower limit of DeLong's interval. NULL with one positive or one negative.
      - name: auc_upper
        data_type: double
        description: The upper limit of DeLong's interval.
      - name: auc_se
        data_type: double
        description: DeLong's standard error.
      - name: partial_auc
        data_type: double
        description: >
          The raw area up to the false positive rate `roc_fpr_limit`, which is also its highest
          value.
      - name: partial_auc_lower
        data_type: double
        description: The lower limit of its bootstrap interval.
      - name: partial_auc_upper
        data_type: double
        description: The upper limit of its bootstrap interval.
      - name: standardised_partial_auc
        data_type: double
        description: The partial area on McClish's scale, where chance is 0.5 and the best is 1.
      - name: reference_set
        data_type: string
        description: "{{ doc('reference_set') }}"
      - name: n_positives_seen
        data_type: bigint
        description: The positives with at least one case.
      - name: n_negatives_seen
        data_type: bigint
        description: The negatives with at least one case.
      - name: n_left_out
        data_type: bigint
        description: Reference pairs that are not ranked, as the dataset lacks the drug or outcome.

  - name: roc_curves
    description: >
      One row per corner of each ROC curve. Straight lines between the points draw the whole
      curve.
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('dataset') }}"
      - name: drug
        data_type: string
        description: "{{ doc('roc_drug') }}"
      - name: method
        data_type: string
        description: "{{ doc('roc_method') }}"
      - name: point
        data_type: bigint
        description: The order along the curve, from 0.
      - name: threshold
        data_type: double
        description: >
          The lowest score that counts as a signal here. NULL at the origin, and at the point that
          takes in the pairs never seen.
      - name: false_positive_rate
        data_type: double
        description: The share of negatives that reach the threshold.
      - name: true_positive_rate
        data_type: double
        description: The share of positives that reach the threshold.
      - name: reference_set
        data_type: string
        description: "{{ doc('reference_set') }}"

  - name: roc_comparisons
    description: >
      One row per drug, measure, and two methods on one dataset or one method on two datasets. No
      p-value is corrected for the number of tests.
    config: *roc_settings
    columns:
      - name: drug
        data_type: string
        description: "{{ doc('roc_drug') }}"
      - name: dataset_a
        data_type: string
        description: The first dataset.
      - name: method_a
        data_type: string
        description: The first method.
      - name: dataset_b
        data_type: string
        description: The second dataset.
      - name: method_b
        data_type: string
        description: The second method.
      - name: measure
        data_type: string
        description: Either `auc` or `partial_auc`.
      - name: test
        data_type: string
        description: >
          `delong` for two methods, `hanley-mcneil` for two datasets, and `bootstrap` for partial
          areas.
      - name: value_a
        data_type: double
        description: The first area.
      - name: value_b
        data_type: double
        description: The second area.
      - name: difference
        data_type: double
        description: The first area less the second.
      - name: z
        data_type: double
        description: The difference over its standard error. NULL if that cannot be estimated.
      - name: p_value
        data_type: double
        description: Two-sided.
      - name: reference_set
        data_type: string
        description: "{{ doc('reference_set') }}"

  - name: known_effect_detections
    description: >
      One row per dataset, known effect and method, which says whether the method's rule for a
      signal finds the effect under any of its codes.
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('dataset') }}"
      - name: drug
        data_type: string
        description: "{{ doc('drug') }}"
      - name: effect
        data_type: string
        description: The name of the known effect, in lower case.
      - name: method
        data_type: string
        description: A method of `estimates`.
      - name: is_found
        data_type: boolean
        description: Whether any of its terms or codes is a signal.
      - name: status
        data_type: string
        description: >
          `found`, `no signal`, `never seen together`, `event not in dataset`, `drug not in
          dataset` or `drug in no dataset`.
      - name: lower_limit
        data_type: double
        description: The method's highest lower limit among the effect's codes.

  - name: reference_pair_scores
    description: >
      One row per dataset and reference pair, with the scores that place it on the ROC curves.
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('dataset') }}"
      - name: drug
        data_type: string
        description: The ingredient, or a combination product's name.
      - name: outcome
        data_type: string
        description: The event or group.
      - name: is_positive
        data_type: boolean
        description: The pair's label.
      - name: status
        data_type: string
        description: >
          `seen`, `never seen together`, `event not in dataset`, `drug not in dataset` or `drug in
          no dataset`.
      - name: ror
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: ror_lower
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: prr
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: prr_lower
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: ic
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: ic_lower
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: ebgm
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: ebgm_lower
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: ic_delta_lower
        data_type: double
        description: "{{ doc('control_score') }}"
      - name: reference_set
        data_type: string
        description: "{{ doc('reference_set') }}"
