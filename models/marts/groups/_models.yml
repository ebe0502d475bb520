models:
  - name: drug_groups
    description: >
      One row per group of drugs and member.
    columns:
      - name: level
        description: >
          Where the group comes from: `group` (a definition), `atc1` to `atc4`, or `vaccine type`.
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
          Where the group comes from: `group` (a definition), or from MedDRA `hlt`, `hlgt`, `soc`,
          `smq` (narrow scope) or `smq broad`.
      - name: group_name
        description: "{{ doc('group_name') }}"
      - name: event
        description: The member in lower case, which is how it matches a term.
      - name: code
        description: The member as written, which is how it matches a code.
