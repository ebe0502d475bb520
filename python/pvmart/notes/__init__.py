"""Finds concepts in clinical notes, and classifies the notes."""
