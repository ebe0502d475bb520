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
PUBLIC = ["name_accuracy", "label_accuracy"]

for name in sys.argv[1:] or DEFAULT:
    kind = "public" if name in PUBLIC else "synthetic"
    print(f"\n== {name} ({kind} data) ==", flush=True)
    import_module(f"benchmarks.{name}").run()
