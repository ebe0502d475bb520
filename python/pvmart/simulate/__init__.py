"""Seeded synthetic data in the real file formats, for the demo, tests and benchmarks."""
