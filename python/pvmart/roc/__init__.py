"""Judges how well scores rank known effects above other events."""
