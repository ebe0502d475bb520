"""Runs the named benchmarks, or all that take minutes and not hours."""

import sys
from importlib import import_module

DEFAULT = [
    "demo",
    "faers",
    "flat",
    "vigipoint",
    "ehr",
    "notes",
    "assessment",
    "net_signals",
    "drug_names",
]

for name in sys.argv[1:] or DEFAULT:
    kind = "public" if name == "name_accuracy" else "synthetic"
    print(f"\n== {name} ({kind} data) ==", flush=True)
    import_module(f"benchmarks.{name}").run()
