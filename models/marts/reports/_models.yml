models:
  - name: reports
    description: >
      One row per report that counts: the latest version of a case that is not deleted or a
      duplicate, and that has a counted drug and an event. NULL means unknown.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: report_id
        description: "{{ doc('report_id') }}"
      - name: case_id
        description: "{{ doc('case_id') }}"
      - name: received_date
        description: When the case first arrived. A follow-up does not change it.
      - name: received_date_precision
        description: "{{ doc('date_precision') }}"
      - name: year
        description: The year of `received_date`.
      - name: event_date
        description: When the event began.
      - name: event_date_precision
        description: "{{ doc('date_precision') }}"
      - name: age
        description: Age in years. Unknown if it is impossible or has no unit.
      - name: age_group
        description: One of the eight groups in the seed `age_groups`, such as `65-74 years`.
      - name: sex
        description: F or M. A flat file may have other values.
      - name: country
        description: >
          The reporter's country as a two-letter code, else the country of the event. `EU` is
          Europe. A name that is not recognised stays, in upper case.
      - name: country_name
        description: The country in words.
      - name: continent
        description: The continent of the country.
      - name: reporter
        description: >
          Who reported. In FAERS: physician, pharmacist, health professional, lawyer or consumer.
          In a flat file, FDA's codes such as `MD` become those words, and the rest is as written.
      - name: report_type
        description: >
          In FAERS: EXP (expedited), PER (periodic), DIR (direct), 5DAY or 30DAY. In a flat file,
          as written.
      - name: is_serious
        description: Whether any serious outcome was reported.
      - name: is_fatal
        description: Whether the patient died.
      - name: is_life_threatening
        description: Whether the event was life-threatening.
      - name: is_hospitalized
        description: Whether it caused or prolonged a hospital stay.
      - name: is_disabling
        description: Whether it caused disability.
      - name: weight_kg
        description: The patient's weight in kilograms.
      - name: sender
        description: The company or agency that sent the report.
      - name: literature_reference
        description: The publication that the case comes from.
      - name: n_pairs
        description: The report's counted drugs times its events, which is how many pairs it adds to.

  - name: report_drug_uses
    description: >
      One row per counted report, counted drug and way in which it was given, as far as the
      source says.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: report_id
        description: "{{ doc('report_id') }}"
      - name: drug
        description: "{{ doc('drug') }}"
      - name: route
        description: The route in the source's words, in lower case.
      - name: dose
        description: The amount and its unit, or else the source's words, in lower case.
      - name: form
        description: The form, such as `tablet`, in the source's words.
      - name: indication
        description: Why the drug was given.
      - name: start_date
        description: When the course began. A month or a year is given as its first day.
      - name: maker
        description: The vaccine's maker, in VAERS.
      - name: lot
        description: The lot or batch number, as written.
      - name: dose_number
        description: The dose's place in its series, such as `2` or `7+`, in VAERS.

  - name: report_narratives
    description: >
      One row per counted report and narrative. Empty unless `definitions/files.yml` asks for a
      file's narratives. This is patients' text, and `pvmart report` never shows it.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: report_id
        description: "{{ doc('report_id') }}"
      - name: narrative
        description: The text.

  - name: report_drugs
    description: >
      One row per counted report and ingredient.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: report_id
        description: "{{ doc('report_id') }}"
      - name: drug
        description: "{{ doc('drug') }}"
      - name: role
        description: >
          The drug's strongest role on the report: PS (primary suspect), SS (secondary suspect), I
          (interacting), C (concomitant) or DN (not administered). Vaccines, and drugs in a flat
          file with no role, are PS.
      - name: is_counted
        description: Whether the role is one that counts toward `signals`.
      - name: product
        description: The brand in the drug's name, if any. Several are joined by `; `.
      - name: route
        description: >
          The route that the report gives, or else the one that the name shows. Several are joined
          by `; `.

  - name: report_events
    description: >
      One row per counted report and event.
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: report_id
        description: "{{ doc('report_id') }}"
      - name: event
        description: "{{ doc('event') }}"

  - name: drug_name_map
    description: >
      One row per dataset, drug name, ingredient and source of that mapping. To correct a row, add
      the name to `definitions/drug_names`.
    data_tests:
      - grain: {arguments: {columns: [dataset, name, ingredient, source]}}
    columns:
      - name: dataset
        description: "{{ doc('dataset') }}"
      - name: name
        description: The name as reported, in lower case with single spaces.
      - name: ingredient
        description: "{{ doc('drug') }}"
      - name: source
        description: >
          What gave the ingredient: `user`, the row's own `prod_ai`, other `faers` rows,
          `drugs@fda`, another supplied `vocabulary`, the default `dictionary`, or nothing, so that
          the name stays `as written`.
      - name: certainty
        description: >
          `exact` if the whole name is known, `every word` or `some words` if it was read in parts,
          and `corrected` if a spelling was changed. NULL if the name stays as written.
      - name: product
        description: The brand in the name, if any.
      - name: route
        description: The route that the name states, or that its form implies.
      - name: n_reports
        description: Counted reports with this name and ingredient.
