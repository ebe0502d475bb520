models:
  - name: bleeding_cohort
    description: >
      One row per emergency visit of an older patient with a bleeding code, a low hemoglobin or a
      transfusion.
    columns:
      - name: visit_id
        description: The visit's id.
      - name: patient_id
        description: The patient's id.
      - name: visit_date
        description: The visit's first day.
      - name: end_date
        description: Its last day.
      - name: age
        description: >
          Whole years at the visit. With only a year of birth, the age reached in that year.
      - name: bleeding_codes
        description: The visit's codes that are in the seed `bleeding_codes`.
      - name: lowest_hemoglobin
        description: In g/dL.
      - name: red_cell_units
        description: Units of red cells given in the visit.
      - name: reason
        description: >
          Which of `bleeding code`, `low hemoglobin` and `transfusion` brought the visit in.

  - name: note_funnel
    description: One row per reason for which notes are screened or left out.
    columns:
      - name: selection
        description: "{{ doc('note_selection') }}"
      - name: n_notes
        description: Distinct notes read.
      - name: n_screened
        description: Those that were screened.
      - name: n_labelled
        description: Screened notes with a label.
      - name: n_suspected
        description: "{{ doc('n_suspected_notes') }}"

  - name: note_mentions
    description: >
      One row per mention of a concept in a screened note. A combination product has a row for each
      ingredient.
    data_tests:
      - holds:
          name: mentions_lie_in_their_sentence_and_explain_their_context
          arguments:
            condition: >
              sentence_start <= start_offset and end_offset <= sentence_end
              and (context = 'affirmed') = (trigger is null)
    columns:
      - name: note_id
        description: "{{ doc('note_id') }}"
      - name: start_offset
        description: >
          Where the mention starts, in characters (Unicode code points) of the original text, from
          0.
      - name: end_offset
        description: Where it ends, exclusive.
      - name: concept
        description: The ingredient, drug class or finding that the words stand for.
      - name: kind
        description: >
          `drug`, `bleeding` or `finding`.
      - name: drug_class
        description: "{{ doc('note_drug_class') }}"
      - name: bleeding_site
        description: >
          Where a bleed is, from its term or the words around it. NULL if they do not say.
      - name: context
        description: >
          The first that applies of `negated`, `other person`, `allergy`, `hypothetical`,
          `historical` and `resolved`; otherwise `affirmed`.
      - name: trigger
        description: >
          The phrase of the seed `note_triggers` that decided `context`. NULL if affirmed.
      - name: is_negated
        description: Said to be absent, or to have resolved.
      - name: is_historical
        description: Said to be in the past.
      - name: is_hypothetical
        description: A risk, a plan or an instruction.
      - name: is_other_person
        description: About someone other than the patient.
      - name: is_allergy
        description: Listed as an allergy or intolerance.
      - name: has_stated_cause
        description: Whether causal wording, such as `induced` or `due to`, is close by.
      - name: sentence_start
        description: Where the mention's sentence starts.
      - name: sentence_end
        description: Where it ends, exclusive.

  - name: note_drugs
    description: >
      One row per screened note and drug that its patient takes: affirmed in the note, or an
      antithrombotic under a current prescription that the note does not deny.
    columns:
      - name: note_id
        description: "{{ doc('note_id') }}"
      - name: drug
        description: >
          The ingredient, as elsewhere in the warehouse, or a class where the note names no member.
      - name: drug_class
        description: "{{ doc('note_drug_class') }}"
      - name: is_antithrombotic
        description: Whether it is an anticoagulant, an antiplatelet or a thrombolytic.
      - name: source
        description: >
          `note` or `prescription`.

  - name: note_bleeding_sites
    description: One row per screened note and site of current, affirmed bleeding.
    columns:
      - name: note_id
        description: "{{ doc('note_id') }}"
      - name: bleeding_site
        description: "{{ doc('bleeding_site') }}"
      - name: n_mentions
        description: Mentions of bleeding at this site.
      - name: is_main_site
        description: >
          True for one site of each note: intracranial if there is one, or else the most mentioned.

  - name: note_features
    description: >
      One row per screened note and feature that it has: the note-by-concept matrix in long form.
    columns:
      - name: note_id
        description: "{{ doc('note_id') }}"
      - name: feature
        description: "{{ doc('note_feature') }}"

  - name: screened_notes
    description: One row per screened note, with the verdict on it. It holds no note text.
    data_tests:
      - grain: {arguments: {columns: [note_id]}}
    columns:
      - name: note_id
        description: "{{ doc('note_id') }}"
      - name: patient_id
        description: "{{ doc('note_patient_id') }}"
      - name: visit_id
        description: "{{ doc('note_visit_id') }}"
      - name: note_date
        description: "{{ doc('note_date') }}"
      - name: selection
        description: "{{ doc('note_selection') }}"
      - name: label
        description: 1 or 0, from `labels/` or else from the notes. NULL if not reviewed.
      - name: split
        description: >
          `train` or `test`, for a labelled note.
      - name: model
        description: "{{ doc('note_model') }}"
      - name: probability
        description: "{{ doc('note_probability') }}"
      - name: is_suspected
        description: >
          The label if there is one; otherwise whether the probability reaches
          `note_review_threshold`.
      - name: bleeding_site
        description: The main site of current bleeding. NULL if the note has none.

  - name: review_queue
    description: >
      One row per suspected note that has no label yet, most probable first. It holds patient text.
    columns:
      - name: note_id
        description: "{{ doc('note_id') }}"
      - name: patient_id
        description: "{{ doc('note_patient_id') }}"
      - name: visit_id
        description: "{{ doc('note_visit_id') }}"
      - name: note_date
        description: "{{ doc('note_date') }}"
      - name: model
        description: "{{ doc('note_model') }}"
      - name: probability
        description: "{{ doc('note_probability') }}"
      - name: drugs
        description: The drugs taken that have a `drug_class`, or else all drugs taken.
      - name: drugs_not_in_note
        description: Those of them known only from a prescription.
      - name: bleeding_site
        description: The main site of current bleeding. NULL if the note has none.
      - name: evidence
        description: The sentences that affirm the bleeding and those drugs, in order.
      - name: note_text
        description: The whole note, which the offsets in `note_mentions` refer to.

  - name: bleeding_by_month
    description: One row per month with screened notes.
    columns:
      - name: month
        description: The month's first day. NULL for undated notes.
      - name: n_screened
        description: Notes screened.
      - name: n_bleeding
        description: Notes with current, affirmed bleeding.
      - name: n_suspected
        description: "{{ doc('n_suspected_notes') }}"
      - name: n_confirmed
        description: Notes with label 1.
      - name: n_suspected_events
        description: >
          Suspected notes, counting those of one visit, or of one patient and day, once.

  - name: bleeding_by_site
    description: One row per set of notes and main site of bleeding, as in the paper's Table 1.
    columns:
      - name: note_set
        description: >
          `train`, `test` or `unlabelled`.
      - name: bleeding_site
        description: "{{ doc('bleeding_site') }}"
      - name: n_suspected
        description: "{{ doc('n_suspected_notes') }}"
      - name: n_other_bleeding
        description: Other notes with current bleeding.
      - name: share_of_suspected
        description: This site's share of the set's suspected notes.
      - name: share_of_other_bleeding
        description: Its share of the set's other notes with bleeding.
