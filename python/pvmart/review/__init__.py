"""The review cycle: what labels say, and the sheet for the meeting."""
