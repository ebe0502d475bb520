seeds:
  - name: shipped_groups
    description: >
      One row per member of a group that comes with pvmart (model-labelled; not an SMQ or a
      validated code list). Terms are in British spelling, and `int_group_members` adds the US one.
      It also adds the members of `gastrointestinal bleeding` to `bleeding`.
      `designated medical events` is the European Medicines Agency's list, EMA/326038/2020.
    config:
      column_types: {group_name: string, kind: string, member: string, code_system: string}
