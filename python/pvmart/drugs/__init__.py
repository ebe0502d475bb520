"""Turns drug names into ingredients."""
