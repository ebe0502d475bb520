models:
  - name: int_control_definitions
    description: One row per known effect or reference pair, ingredient, and term or code.
  - name: int_counted_names
    description: One row per dataset and drug or event that is on a counted report.
  - name: int_control_events
    description: One row per term or code of a control, dataset, and event or group that it means.
  - name: int_control_scores
    description: One row per dataset, drug of a control and event, with every method's score.
  - name: int_controls
    description: One row per dataset and known effect or reference pair, with its best scores.
  - name: int_roc_items
    description: >
      One row per positive or negative on a ROC curve, with a score per method. `n_items` is above 1
      only for the events never seen with the drug. A method that the dataset lacks is NULL.
