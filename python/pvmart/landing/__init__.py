"""Parses users' files into Parquet, once, and accounts for every line."""
