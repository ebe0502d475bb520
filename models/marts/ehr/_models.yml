models:
  - name: self_controlled_signals
    description: >
      One row per risk window, and drug and event with a case in it. IC delta compares the time
      after each patient's first prescription with the time before, which removes most indications and
      comorbidities.
    data_tests:
      - holds:
          name: ic_delta_is_inside_its_limits
          arguments:
            condition: >
              ic_delta between ic_delta_lower and ic_delta_upper and control_ratio >= 1
              and n_risk between 1 and n_exposed
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('window_dataset') }}"
      - name: drug
        data_type: string
        description: "{{ doc('drug') }}"
      - name: event
        data_type: string
        description: "{{ doc('event') }}"
      - name: description
        data_type: string
        description: "{{ doc('event_description') }}"
      - &ic_delta
        name: ic_delta
        data_type: double
        description: >
          The log2 of observed over expected people in the risk window, after the expected count
          is multiplied by `control_ratio` and a half is added to both.
      - &ic_delta_lower
        name: ic_delta_lower
        data_type: double
        description: "{{ doc('lower_limit') }}"
      - &ic_delta_upper
        name: ic_delta_upper
        data_type: double
        description: "{{ doc('upper_limit') }}"
      - &is_ic_delta_signal
        name: is_ic_delta_signal
        data_type: boolean
        description: Whether the lower limit is above `ic_threshold`.
      - &n_exposed
        name: n_exposed
        data_type: bigint
        description: "{{ doc('n_exposed') }}"
      - &risk_per_1000
        name: risk_per_1000
        data_type: double
        description: People with the event in the risk window, per 1,000 new users.
      - &n_risk
        name: n_risk
        data_type: bigint
        description: >
          New users with the event in the risk window, days 1 to 60 after the first prescription
          by default.
      - &expected_risk
        name: expected_risk
        data_type: double
        description: >
          What `n_risk` would be if this drug's new users were like those of all drugs. Here and in
          the controls, other drugs that are given for the event are left out.
      - &n_same_day
        name: n_same_day
        data_type: bigint
        description: New users with the event on the day of the first prescription.
      - &expected_same_day
        name: expected_same_day
        data_type: double
        description: >
          What `n_same_day` would be if this drug's new users were like those of all drugs.
      - &n_month_before
        name: n_month_before
        data_type: bigint
        description: New users with the event in the 30 days before the first prescription.
      - &expected_month_before
        name: expected_month_before
        data_type: double
        description: >
          What `n_month_before` would be if this drug's new users were like those of all drugs.
      - &n_year_before
        name: n_year_before
        data_type: bigint
        description: New users with the event from 360 to 31 days before the first prescription.
      - &expected_year_before
        name: expected_year_before
        data_type: double
        description: >
          What `n_year_before` would be if this drug's new users were like those of all drugs.
      - &n_years_before
        name: n_years_before
        data_type: bigint
        description: >
          New users with the event from 1,080 to 361 days before the first prescription.
      - &expected_years_before
        name: expected_years_before
        data_type: double
        description: >
          What `n_years_before` would be if this drug's new users were like those of all drugs.
      - &control_ratio
        name: control_ratio
        data_type: double
        description: >
          The largest ratio of observed, less one patient, to expected in the four control windows,
          and at least 1. A high value marks an indication or a comorbidity.

  - name: self_controlled_group_signals
    description: >
      The rows of `self_controlled_signals` where the drug, the event or both are a group. A
      patient counts once in a group, and starts a drug group with its first member.
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('window_dataset') }}"
      - name: drug
        data_type: string
        description: "{{ doc('ehr_drug') }}"
      - name: event
        data_type: string
        description: "{{ doc('ehr_event') }}"
      - name: drug_level
        data_type: string
        description: "{{ doc('ehr_drug_level') }}"
      - name: event_level
        data_type: string
        description: "{{ doc('ehr_event_level') }}"
      - name: description
        data_type: string
        description: "{{ doc('event_description') }}"
      - *ic_delta
      - *ic_delta_lower
      - *ic_delta_upper
      - *is_ic_delta_signal
      - *n_exposed
      - *risk_per_1000
      - *n_risk
      - *expected_risk
      - *n_same_day
      - *expected_same_day
      - *n_month_before
      - *expected_month_before
      - *n_year_before
      - *expected_year_before
      - *n_years_before
      - *expected_years_before
      - *control_ratio

  - name: chronograph
    description: >
      One row per drug, event (or their groups) and 30-day month around the first prescription. It
      is computed when asked, so filter it by drug and event.
    columns:
      - name: drug
        data_type: string
        description: "{{ doc('ehr_drug') }}"
      - name: event
        data_type: string
        description: "{{ doc('ehr_event') }}"
      - name: drug_level
        data_type: string
        description: "{{ doc('ehr_drug_level') }}"
      - name: event_level
        data_type: string
        description: "{{ doc('ehr_event_level') }}"
      - name: description
        data_type: string
        description: "{{ doc('event_description') }}"
      - name: month
        data_type: int
        description: >
          0 is the day of the first prescription, 1 is days 1 to 30, and -1 is the 30 days before.
      - name: n_starters
        data_type: bigint
        description: New users under observation on any day of the month.
      - name: observed
        data_type: bigint
        description: Those of them with the event in the month.
      - name: expected
        data_type: double
        description: What `observed` would be if they were like the new users of all drugs.
      - name: ic
        data_type: double
        description: The log2 of observed over expected, with a half added to both.

  - name: signal_patients
    description: >
      One row per patient behind each `n_both` of the health records, in `signals` and
      `group_signals`. It is computed when asked, so filter it by drug and event.
    columns:
      - name: dataset
        data_type: string
        description: "{{ doc('dataset') }}"
      - name: drug
        data_type: string
        description: "{{ doc('ehr_drug') }}"
      - name: event
        data_type: string
        description: "{{ doc('ehr_event') }}"
      - name: drug_level
        data_type: string
        description: "{{ doc('ehr_drug_level') }}"
      - name: event_level
        data_type: string
        description: "{{ doc('ehr_event_level') }}"
      - name: description
        data_type: string
        description: "{{ doc('event_description') }}"
      - name: patient_id
        data_type: string
        description: The patient's id, as written.
      - name: sex
        data_type: string
        description: F, M, another value as written, or NULL if unknown.
      - name: birth_year
        data_type: int
        description: The year of birth, if known.
      - name: first_prescription_date
        data_type: date
        description: The patient's first prescription of the drug.
      - name: event_date
        data_type: date
        description: The first record of the event inside a window.
      - name: days_to_event
        data_type: int
        description: Days from the first prescription to that record.

  - name: clinical_codes
    description: >
      One row per event in the health records, with its place in its code system.
    columns:
      - name: event
        data_type: string
        description: "{{ doc('event') }}"
      - name: description
        data_type: string
        description: "{{ doc('event_description') }}"
      - name: code
        data_type: string
        description: The code; in OMOP, the standard concept's.
      - name: code_system
        data_type: string
        description: One of `read`, `icd9`, `icd10` and `snomed`, or another name as given.
      - name: level
        data_type: bigint
        description: >
          A Read code's level from 1 to 5, or the number of characters in an ICD code without its
          dot. NULL in other systems.
      - name: n_records
        data_type: bigint
        description: Records of the event.
      - name: n_patients
        data_type: bigint
        description: Patients with a record of the event.

  - name: record_audit
    description: >
      One row per table of health records and finding about its rows. Lines that could not be read
      at all are in `rejected_rows`.
    columns:
      - name: record_table
        data_type: string
        description: The input table.
      - name: finding
        data_type: string
        description: >
          `usable`, the reason that the rows were left out, or a remark such as `repeated id` on
          rows that were kept, and that are also under another finding. Products that are not
          systemic are under `usable` too, and count once for each ingredient.
      - name: n_rows
        data_type: bigint
        description: Rows with this finding.
      - name: is_rejected
        data_type: boolean
        description: Whether the rows were left out.
