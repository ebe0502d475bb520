models:
  - name: int_control_events
    description: One row per term or code of a control, dataset, and event or group that it means.
  - name: int_control_scores
    description: One row per dataset, drug of a control and event, with every method's score.
  - name: int_controls
    description: One row per dataset and known effect or reference pair, with its best scores.
    columns:
      - {name: kind, data_type: string}
      - {name: dataset, data_type: string}
      - {name: drug, data_type: string}
      - {name: outcome, data_type: string}
      - {name: is_positive, data_type: boolean}
      - {name: has_drug, data_type: boolean}
      - {name: has_event, data_type: boolean}
      - {name: ror, data_type: double}
      - {name: ror_lower, data_type: double}
      - {name: prr, data_type: double}
      - {name: prr_lower, data_type: double}
      - {name: ic, data_type: double}
      - {name: ic_lower, data_type: double}
      - {name: ebgm, data_type: double}
      - {name: ebgm_lower, data_type: double}
      - {name: ic_delta_lower, data_type: double}
      - {name: is_ror_signal, data_type: boolean}
      - {name: is_prr_signal, data_type: boolean}
      - {name: is_ic_signal, data_type: boolean}
      - {name: is_ebgm_signal, data_type: boolean}
      - {name: is_ic_delta_signal, data_type: boolean}
      - {name: is_seen, data_type: boolean}
      - {name: status, data_type: string}
  - name: int_roc_items
    description: >
      One row per positive or negative on a ROC curve, with a score per method. `n_items` is above 1
      only for the events never seen with the drug. A method that the dataset lacks is NULL.
