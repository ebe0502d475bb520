models:
  - name: stg_definitions__excluded_cases
    description: One row per case that you have excluded. An empty dataset means every dataset.
  - name: stg_definitions__groups
    description: >
      One row per member of a user's group, a shipped group that none replaces, or an ATC class.
  - name: stg_definitions__watchlist
    description: One row per line of the user's watchlist.
  - name: stg_definitions__studies
    description: One row per value, comparator, nest or bin that the studies file names.
  - name: stg_definitions__controls
    description: One row per term or code of a known effect, and per reference pair.
  - name: stg_definitions__drug_synonyms
    description: One row per statement, by the user or a vocabulary, of what a name contains.
  - name: stg_definitions__event_names
    description: >
      One row per term that the user or MedDRA knows, without accents, and the event that it counts as.
  - name: stg_vocabularies__meddra
    description: One row per MedDRA term and HLT, HLGT, organ class or SMQ that holds it.
