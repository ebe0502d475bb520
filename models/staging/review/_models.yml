models:
  - name: stg_review__decisions
    description: One row per decision, or comment with no status, under the names as typed.
  - name: stg_review__labels
    description: >
      What is known before a review. By `kind`, one row per event that you `listed`, section of
      label `text`, `onsides` reaction, MedDRA `lower term` or `important` event.
