"""The library behind pvmart's Python models and its command line."""
