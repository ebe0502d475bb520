seeds:
  - name: shipped_groups
    description: >
      One row per member of a group that comes with pvmart (model-labelled; not an SMQ or a
      validated code list). Terms are in British spelling, and `int_group_members` adds the US one.
      It also adds the members of `gastrointestinal bleeding` to `bleeding`.
    config:
      column_types: {group_name: string, kind: string, member: string, code_system: string}
