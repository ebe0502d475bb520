seeds:
  - name: ingredient_spellings
    description: >
      One row per rule that reduces a substance to its ingredient (model-labelled). A `salt` or
      `hydrate` is dropped from the end of a name. A name that starts with a `mineral` keeps its
      salt. A `synonym` gives the US name, or keeps a name as it is.
    config:
      column_types: {kind: string, name: string, ingredient: string}
