seeds:
  - name: note_terms
    description: >
      One row per spelling of a concept (model-labelled). `kind` is `bleeding`, `finding`,
      `measure` (a finding with a number after it),
      `drug` (an ingredient), `class` (drugs named only by their class), `blood` (a
      bleed only beside a site word that shows blood, and is of its site if it has one) or `ignored` (a phrase that is no concept and
      hides the terms inside it, as `ASA class` does).
    config:
      column_types:
        {concept: string, kind: string, drug_class: string, bleeding_site: string, term: string}

  - name: note_triggers
    description: >
      One row per phrase that gives a mention its context (model-labelled). The longest
      phrase at any place wins. `forward` and `backward` apply for `reach` tokens (blank: the whole
      sentence; up to 6: no further than a comma) or until a `stop`. A `stop outside list` is a
      stop unless `or` comes later in the sentence. An `answer` applies backward when nothing
      follows it. A `section` applies under a heading, until the next heading, a blank line or an
      `end section`. `cancel forward` and `cancel backward` exempt the mentions that they reach. A
      `pseudo` only hides the triggers inside it. The context `cause` marks causal wording, and
      `heading` lists headings that need no colon. A `reply` applies backward whatever stands
      between, and `onward` to the end of the note. A `reference` applies to the last drug or bleed
      before it, even in another sentence, and a `statement` to the whole note; a
      `closed statement` must also end its phrase. An `other topic` keeps a reply or a reference
      from reaching past it. `besides` marks the denial of a further drug. `held`, `stopped`,
      `long ago`, `former use`, `in use`, `dosed`, `offered`, `no medication`, `afterwards` and `earlier`
      say whether and when a drug was taken. `sought` and `old bleed` make a bleed hypothetical or historical,
      and `reported`, `timed`, `uncertain`, `minor` and `marked` describe it.
    config:
      column_types: {context: string, action: string, reach: integer, phrase: string}

  - name: note_word_groups
    description: >
      One row per word of a group (model-labelled). In `note_terms` and `note_triggers`,
      `{relative}` stands for each word of the group `relative`, and `{relative?}` for that or nothing.
    config:
      column_types: {word_group: string, word: string}

  - name: bleeding_site_words
    description: >
      Words that give a site to a nearby mention of bleeding (model-labelled). With `shows_blood`,
      they also make a bleed of the word blood, as in `blood in his stool`.
    config:
      column_types: {site: string, shows_blood: boolean, word: string}

  - name: semantic_types
    description: >
      One row per semantic type that changes how a term is used. The UMLS types are those that the
      paper drops or keeps as drugs; those with no id are for `definitions/concepts`.
    config:
      column_types: {type_id: string, type_name: string, kind: string, drug_class: string}

  - name: bleeding_codes
    description: >
      One row per code prefix that brings an emergency visit into the cohort. `origin` is `paper`,
      `counterpart` (the same condition in ICD-10-CM, from the CMS mapping) or `added` (a typical
      antithrombotic bleed that the mapping misses, or a main SNOMED or Read code). The last two
      are model-labelled. A SNOMED code matches whole, and in OMOP its descendants too.
    config:
      column_types: {code_system: string, code_prefix: string, description: string, origin: string}
