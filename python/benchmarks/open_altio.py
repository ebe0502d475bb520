"""open-altio's build of the four quarters that `faers` times.

Install it in an environment of its own, and set PVMART_OPEN_ALTIO to its `open-altio` program.
"""

import os
import tempfile

from benchmarks.faers import four_quarters
from benchmarks.harness import show, time_floor, time_process


def run() -> None:
    program, quarters = os.environ["PVMART_OPEN_ALTIO"], four_quarters()
    with tempfile.TemporaryDirectory() as folder:
        # With no drug dictionary in its data folder, it cleans the reports but scores nothing.
        folders = {"OPEN_ALTIO_DATA_DIR": folder, "OPEN_ALTIO_FDA_DIR": str(quarters / "faers")}
        timing = time_process(program, "build", env=folders, cwd=folder)
    floor = time_floor("faers", quarters).seconds
    show("open-altio build", timing.seconds, floor, f"{timing.peak_gb:.1f} GB")
