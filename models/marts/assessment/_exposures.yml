exposures:
  - name: html_report
    label: The HTML report
    type: dashboard
    description: >
      The pages and spreadsheets that `pvmart report` writes. They hold no note text and no patient
      ids.
    owner: {name: pvmart}
    depends_on:
      - source('build', 'build_info')
      - ref('active_comparator_risks')
      - ref('active_comparator_signals')
      - ref('bleeding_by_site')
      - ref('build_warnings')
      - ref('chronograph')
      - ref('co_reported_drugs')
      - ref('drug_groups')
      - ref('drug_interactions')
      - ref('drug_name_map')
      - ref('ebgm_priors')
      - ref('event_groups')
      - ref('evidence')
      - ref('group_signals')
      - ref('key_feature_comparisons')
      - ref('key_feature_distributions')
      - ref('key_feature_permutations')
      - ref('key_features')
      - ref('load_audit')
      - ref('net_signals')
      - ref('note_funnel')
      - ref('note_model_scores')
      - ref('note_models')
      - ref('note_tree_nodes')
      - ref('record_audit')
      - ref('report_features')
      - ref('report_funnel')
      - ref('reports')
      - ref('roc_curves')
      - ref('roc_summary')
      - ref('self_controlled_signals')
      - ref('signal_cases')
      - ref('signal_review')
      - ref('signal_profiles')
      - ref('signal_sensitivity')
      - ref('signal_characteristics')
      - ref('signal_subgroups')
      - ref('signal_trends')
      - ref('signals')
      - ref('study_subsets')
      - ref('watchlist')
      - ref('watchlist_problems')

  - name: workbench
    label: The workbench
    type: application
    description: >
      What `pvmart serve` shows beyond the report's pages: single cases, and notes with their text.
      It also calls the analysts' macros.
    owner: {name: pvmart}
    depends_on:
      - ref('note_mentions')
      - ref('report_drug_uses')
      - ref('report_drugs')
      - ref('report_events')
      - ref('report_narratives')
      - ref('review_queue')
      - ref('review_sample')
