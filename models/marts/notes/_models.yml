models:
  - name: bleeding_cohort
    description: >
      One row per emergency visit of an older patient with a bleeding code, a low hemoglobin or a
      transfusion.
    columns:
      - name: visit_id
        data_type: string
        description: The visit's id.
      - name: patient_id
        data_type: string
        description: The patient's id.
      - name: visit_date
        data_type: date
        description: The visit's first day.
      - name: end_date
        data_type: date
        description: Its last day.
      - name: age
        data_type: int
        description: >
          Whole years at the visit. With only a year of birth, the age reached in that year.
      - name: bleeding_codes
        data_type: string
        description: The visit's codes that are in the seed `bleeding_codes`.
      - name: lowest_hemoglobin
        data_type: double
        description: In g/dL.
      - name: red_cell_units
        data_type: double
        description: Units of red cells given in the visit.
      - name: reason
        data_type: string
        description: >
          Which of `bleeding code`, `low hemoglobin` and `transfusion` brought the visit in.

  - name: note_funnel
    description: One row per reason for which notes are screened or left out.
    columns:
      - name: selection
        data_type: string
        description: "{{ doc('note_selection') }}"
      - name: n_notes
        data_type: bigint
        description: Distinct notes read.
      - name: n_screened
        data_type: bigint
        description: Those that were screened.
      - name: n_labelled
        data_type: bigint
        description: Screened notes with a label.
      - name: n_suspected
        data_type: bigint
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
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: start_offset
        data_type: int
        description: >
          Where the mention starts, in characters (Unicode code points) of the original text, from
          0.
      - name: end_offset
        data_type: int
        description: Where it ends, exclusive.
      - name: concept
        data_type: string
        description: The ingredient, drug class or finding that the words stand for.
      - name: kind
        data_type: string
        description: >
          `drug`, `bleeding` or `finding`.
      - name: drug_class
        data_type: string
        description: "{{ doc('note_drug_class') }}"
      - name: bleeding_site
        data_type: string
        description: >
          Where a bleed is, from its term or the words around it. NULL if they do not say.
      - name: context
        data_type: string
        description: >
          The first that applies of `negated`, `other person`, `allergy`, `hypothetical`,
          `historical`, `operative`, `afterwards` and `resolved`; otherwise `affirmed`.
      - name: trigger
        data_type: string
        description: >
          The phrase of the seed `note_triggers` that decided `context`. NULL if affirmed.
      - name: is_negated
        data_type: boolean
        description: Said to be absent, or to have resolved.
      - name: is_historical
        data_type: boolean
        description: Said to be in the past.
      - name: is_hypothetical
        data_type: boolean
        description: A risk, a plan or an instruction.
      - name: is_other_person
        data_type: boolean
        description: About someone other than the patient.
      - name: is_allergy
        data_type: boolean
        description: Listed as an allergy or intolerance.
      - name: has_stated_cause
        data_type: boolean
        description: Whether causal wording, such as `induced` or `due to`, is close by.
      - name: sentence_start
        data_type: int
        description: Where the mention's sentence starts.
      - name: sentence_end
        data_type: int
        description: Where it ends, exclusive.
      - name: is_uncertain
        data_type: boolean
        description: Whether a bleed is only suspected, as in `possible GI bleed`.
      - name: extent
        data_type: string
        description: >
          `minor` or `marked`, where the words around a bleed say so.
      - name: value
        data_type: double
        description: The number after hemoglobin (in g/dL), INR or systolic pressure.
      - name: fall
        data_type: double
        description: How far hemoglobin is said to have fallen, in g/dL.
      - name: is_reported
        data_type: boolean
        description: Whether a bleed is told as a complaint or a finding, as in `presents with`.
      - name: is_timed
        data_type: boolean
        description: Whether a bleed's sentence says when or for how long, as in `since Monday`.

  - name: note_drugs
    description: >
      One row per screened note and drug that its patient takes: affirmed in the note, or one
      that causes bleeding under a current prescription that the note does not deny.
    columns:
      - name: note_id
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: drug
        data_type: string
        description: >
          The ingredient, as elsewhere in the warehouse, or a class where the note names no member.
      - name: drug_class
        data_type: string
        description: "{{ doc('note_drug_class') }}"
      - name: is_antithrombotic
        data_type: boolean
        description: Whether it is an anticoagulant, an antiplatelet or a thrombolytic.
      - name: source
        data_type: string
        description: >
          `note` or `prescription`.

  - name: note_bleeding_sites
    description: One row per screened note and site of current, affirmed bleeding.
    columns:
      - name: note_id
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: bleeding_site
        data_type: string
        description: "{{ doc('bleeding_site') }}"
      - name: n_mentions
        data_type: bigint
        description: Mentions of bleeding at this site.
      - name: is_main_site
        data_type: boolean
        description: >
          True for one site of each note: intracranial if there is one, or else the most mentioned.

  - name: note_features
    description: >
      One row per screened note and feature that it has: the note-by-concept matrix in long form.
    columns:
      - name: note_id
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: feature
        data_type: string
        description: "{{ doc('note_feature') }}"

  - name: screened_notes
    description: One row per screened note, with the verdict on it. It holds no note text.
    data_tests:
      - grain: {arguments: {columns: [note_id]}}
    columns:
      - name: note_id
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: patient_id
        data_type: string
        description: "{{ doc('note_patient_id') }}"
      - name: visit_id
        data_type: string
        description: "{{ doc('note_visit_id') }}"
      - name: note_date
        data_type: date
        description: "{{ doc('note_date') }}"
      - name: selection
        data_type: string
        description: "{{ doc('note_selection') }}"
      - name: label
        data_type: int
        description: 1 or 0, from `labels/` or else from the notes. NULL if not reviewed.
      - name: split
        data_type: string
        description: >
          `train` or `test`, for a labelled note.
      - name: model
        data_type: string
        description: "{{ doc('note_model') }}"
      - name: probability
        data_type: double
        description: "{{ doc('note_probability') }}"
      - name: is_suspected
        data_type: boolean
        description: >
          The label if there is one; otherwise `is_flagged`.
      - name: bleeding_site
        data_type: string
        description: The main site of current bleeding. NULL if the note has none.
      - name: is_in_cohort
        data_type: boolean
        description: Whether the note is of a visit in the paper's cohort.
      - name: is_flagged
        data_type: boolean
        description: Whether the screen picks the note, whatever its label.
      - name: is_major
        data_type: boolean
        description: "{{ doc('is_major_bleed') }}"
      - name: severity_points
        data_type: int
        description: The sum of the points for each sign of a severe bleed.
      - name: reasons
        data_type: string
        description: "{{ doc('note_reasons') }}"
      - name: review_status
        data_type: string
        description: "{{ doc('review_status') }}"

  - name: review_queue
    description: >
      One row per suspected or undecided note that has no label yet, most urgent first. It holds
      patient text.
    columns:
      - name: note_id
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: patient_id
        data_type: string
        description: "{{ doc('note_patient_id') }}"
      - name: visit_id
        data_type: string
        description: "{{ doc('note_visit_id') }}"
      - name: note_date
        data_type: date
        description: "{{ doc('note_date') }}"
      - name: model
        data_type: string
        description: "{{ doc('note_model') }}"
      - name: probability
        data_type: double
        description: "{{ doc('note_probability') }}"
      - name: drugs
        data_type: string
        description: The drugs taken that have a `drug_class`, or else all drugs taken.
      - name: drugs_not_in_note
        data_type: string
        description: Those of them known only from a prescription.
      - name: bleeding_site
        data_type: string
        description: The main site of current bleeding. NULL if the note has none.
      - name: evidence
        data_type: string
        description: The sentences that affirm the bleeding and those drugs, in order.
      - name: note_text
        data_type: string
        description: The whole note, which the offsets in `note_mentions` refer to.
      - name: queue_position
        data_type: bigint
        description: From 1. Major bleeds come first, then probability times severity decides.
      - name: is_major
        data_type: boolean
        description: "{{ doc('is_major_bleed') }}"
      - name: reasons
        data_type: string
        description: "{{ doc('note_reasons') }}"
      - name: is_in_cohort
        data_type: boolean
        description: Whether the note is of a visit in the paper's cohort.
      - name: review_status
        data_type: string
        description: "{{ doc('review_status') }}"
      - name: reviewers
        data_type: string
        description: Who left the note undecided.
      - name: reviewers_drugs
        data_type: string
        description: The drugs that they named.
      - name: comments
        data_type: string
        description: Their comments.

  - name: bleeding_by_month
    description: One row per month with screened notes.
    columns:
      - name: month
        data_type: date
        description: The month's first day. NULL for undated notes.
      - name: n_screened
        data_type: bigint
        description: Notes screened.
      - name: n_bleeding
        data_type: bigint
        description: Notes with current, affirmed bleeding.
      - name: n_suspected
        data_type: bigint
        description: "{{ doc('n_suspected_notes') }}"
      - name: n_confirmed
        data_type: bigint
        description: Notes with label 1.
      - name: n_suspected_events
        data_type: bigint
        description: >
          Suspected notes, counting those of one visit, or of one patient and day, once.

  - name: bleeding_by_site
    description: One row per set of notes and main site of bleeding, as in the paper's Table 1.
    columns:
      - name: note_set
        data_type: string
        description: >
          `train`, `test` or `unlabelled`.
      - name: bleeding_site
        data_type: string
        description: "{{ doc('bleeding_site') }}"
      - name: n_suspected
        data_type: bigint
        description: "{{ doc('n_suspected_notes') }}"
      - name: n_other_bleeding
        data_type: bigint
        description: Other notes with current bleeding.
      - name: share_of_suspected
        data_type: double
        description: This site's share of the set's suspected notes.
      - name: share_of_other_bleeding
        data_type: double
        description: Its share of the set's other notes with bleeding.
