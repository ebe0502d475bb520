models:
  - name: int_controls
    description: >
      One row per dataset, known effect or reference pair, and method, with its best estimate. A
      control that no method scores has one row with no method.
    columns:
      - {name: kind, data_type: string}
      - {name: reference_set, data_type: string}
      - {name: dataset, data_type: string}
      - {name: drug, data_type: string}
      - {name: outcome, data_type: string}
      - {name: is_positive, data_type: boolean}
      - {name: true_ratio, data_type: double}
      - {name: method, data_type: string}
      - {name: estimate, data_type: double}
      - {name: estimate_lower, data_type: double}
      - {name: is_signal, data_type: boolean}
      - {name: has_drug, data_type: boolean}
      - {name: has_event, data_type: boolean}
      - {name: is_seen, data_type: boolean}
      - {name: status, data_type: string}
  - name: int_roc_items
    description: >
      One row per positive or negative on a ROC curve, with a score per method. `n_items` is above 1
      only for the events never seen with the drug. A method that the dataset lacks is NULL.
