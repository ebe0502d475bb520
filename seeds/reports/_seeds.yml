seeds:
  - name: age_groups
    description: >
      One row per age group of the vigiPoint paper, in years. An age in no group is impossible and
      counts as unknown.
    config:
      column_types: {age_group: string, from_age: double, below_age: double}

  - name: countries
    description: One row per ISO 3166 country, with a few other codes that FAERS uses.
    config:
      column_types: {country: string, alpha_3: string, country_name: string, continent: string}

  - name: country_spellings
    description: One row per further spelling of a country. An empty code means unknown.
    config:
      column_types: {spelling: string, country: string}

  - name: everyday_terms
    description: >
      One row per everyday phrase and term that it may mean, such as fever and pyrexia. Only a search
      uses them, so they change no count. They are model-labelled.
    config:
      column_types: {words: string, event: string}
