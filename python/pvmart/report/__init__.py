"""The HTML report, and the separate page for reviewing notes."""
