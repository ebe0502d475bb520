"""Readers of the forms in which regulators and safety databases export reports."""
