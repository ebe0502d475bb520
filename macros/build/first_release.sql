{#
    The `build_info` of version 0.1.0 does not list its tables, so they are listed here, each under
    a model of today that is in the same schema.
#}
{% macro first_release_tables() %}
    {{ return({
        'load_audit': '
            active_comparator_risks active_comparator_signals bleeding_by_month bleeding_by_site
            bleeding_cohort chronograph clinical_codes co_reported_drugs drug_groups
            drug_interactions drug_name_map ebgm_priors event_groups evidence excluded_reports
            group_signals key_feature_adjustments key_feature_comparisons
            key_feature_distributions key_feature_permutations key_features
            known_effect_detections load_audit note_bleeding_sites note_drugs note_features
            note_funnel note_mentions note_model_scores note_models note_predictions
            note_tree_nodes note_tree_rules note_tree_terms record_audit reference_pair_scores
            rejected_rows report_drugs report_events report_features report_funnel reports
            review_queue roc_comparisons roc_curves roc_summary screened_notes
            self_controlled_group_signals self_controlled_signals signal_cases signal_patients
            signal_profiles signal_subgroups signal_trends signals study_reports study_subsets
            watchlist watchlist_problems
        ',
        'core_cases': '
            input_settings int_case_drugs int_case_events int_case_groups int_cases
            int_chance_features int_checked_sets int_chronograph_shares int_chronograph_starters
            int_clinical_events int_comparisons int_control_definitions int_control_events
            int_control_scores int_controls int_counted_names int_counted_reports
            int_country_spellings int_defined_drug_names int_defined_drugs int_drawn_comparisons
            int_drug_ingredients int_drug_mentions int_drug_spellings int_drug_synonyms
            int_drug_uses int_drugs int_ehr_codes int_ehr_codings int_ehr_drug_ingredients
            int_ehr_drug_sets int_ehr_drug_spellings int_ehr_drugs int_ehr_event_groups
            int_ehr_events int_ehr_group_margins int_ehr_group_pairs int_ehr_group_scores
            int_ehr_labels int_ehr_margins int_ehr_outcomes int_ehr_pairs int_ehr_priors
            int_ehr_scores int_event_mentions int_event_spellings int_events
            int_exposure_windows int_exposures int_faers_cases int_feature_sources int_features
            int_flat_cases int_gamma_quantiles int_group_margins int_group_members
            int_group_pairs int_group_scores int_key_feature_counts int_key_feature_scores
            int_key_feature_strata int_key_feature_verdicts int_known_names int_labelled_notes
            int_name_sets int_note_cases int_note_classifiers int_note_lexicon int_note_texts
            int_note_vectors int_notes int_numbered_reports int_observation_periods
            int_outcome_records int_patients int_prescriptions int_record_findings
            int_record_sets int_report_features int_report_margins int_report_pairs
            int_report_priors int_report_scores int_report_sets int_report_strata
            int_report_values int_roc_items int_screened_cases int_self_controlled_counts
            int_self_controlled_scores int_set_counts int_starter_events int_starter_periods
            int_study_clauses int_study_ids int_study_matches int_study_terms int_subset_reports
            int_supplied_terms int_taken_drugs int_training_notes int_vaers_cases
            int_watched_pairs int_watchlist_entries landed_files stg_ehr__events
            stg_ehr__patients stg_ehr__prescriptions stg_faers__deleted_cases stg_faers__drugs
            stg_faers__indications stg_faers__outcomes stg_faers__reactions stg_faers__reports
            stg_faers__sources stg_faers__therapies stg_flat__extras stg_flat__rows
            stg_hemoglobin stg_notes stg_omop__concepts stg_omop__conditions
            stg_omop__drug_exposures stg_omop__observation_periods stg_omop__persons
            stg_red_cell_transfusions stg_studies stg_vaers__reports stg_vaers__symptoms
            stg_vaers__vaccines stg_visits
        '
    }) }}
{% endmacro %}
