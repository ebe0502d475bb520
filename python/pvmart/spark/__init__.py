"""Runs the project on Spark. Only the optional extra `spark` makes these modules importable."""
