models:
  - name: review_sample
    description: >
      One row per note in a seeded random sample of those that the screen passes over. It holds
      patient text.
    columns:
      - name: draw
        data_type: bigint
        description: From 1. Review the notes in this order.
      - name: note_id
        data_type: string
        description: "{{ doc('note_id') }}"
      - name: patient_id
        data_type: string
        description: "{{ doc('note_patient_id') }}"
      - name: note_date
        data_type: date
        description: "{{ doc('note_date') }}"
      - name: label
        data_type: int
        description: 1 or 0. NULL if not decided.
      - name: review_status
        data_type: string
        description: "{{ doc('review_status') }}"
      - name: note_text
        data_type: string
        description: The whole note.

  - name: review_misses
    description: One row that estimates, from the labels of `review_sample`, what the queue misses.
    columns:
      - name: n_unflagged
        data_type: bigint
        description: Screened notes that the screen passes over.
      - name: n_sampled
        data_type: bigint
        description: Labelled notes of the sample, up to the first that is not reviewed.
      - name: n_sampled_bleeds
        data_type: bigint
        description: Those with label 1.
      - name: n_missed
        data_type: double
        description: Estimated bleeds among all the notes passed over. NULL with no labelled sample.
      - name: n_missed_lower
        data_type: double
        description: The lower limit of Wilson's interval at `confidence_level`.
      - name: n_missed_upper
        data_type: double
        description: Its upper limit.
      - name: n_confirmed
        data_type: bigint
        description: Bleeds that the screen found and a label confirms, for comparison.
