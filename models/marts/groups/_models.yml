models:
  - name: drug_groups
    description: >
      One row per group of drugs and member.
    columns:
      - name: level
        description: >
          Where the group comes from: `group` (yours or shipped), `atc1` to `atc4`, `epc`, or
          `vaccine type`.
      - name: group_name
        description: "{{ doc('group_name') }}"
      - name: drug
        description: "{{ doc('drug') }}"

  - name: event_groups
    description: >
      One row per group of events and member.
    columns:
      - name: level
        description: >
          Where the group comes from: `group` (yours or shipped), or from MedDRA `hlt`, `hlgt`, `soc`,
          `smq` (narrow scope) or `smq broad`.
      - name: group_name
        description: "{{ doc('group_name') }}"
      - name: event
        description: The member in lower case, which is how it matches a term.
      - name: code
        description: The member as written, which is how it matches a code.
      - name: code_system
        description: >
          For a code, its system, such as `icd9`, `icd10`, `read` or `snomed`. NULL for a term, and
          for a member of your own that gives none.
