"""The workbench over HTTP on four FAERS quarters, and a report of 2,000 watched pairs."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import duckdb
import requests

from benchmarks.faers import four_quarters
from benchmarks.harness import PROJECT, PVMART, data_folder, show, time_process
from pvmart.pages.view import View

N_WATCHED = 2_000
_TYPED = (
    "w",
    "wa",
    "warf",
    "eliq",
    "haem",
    "bleed",
    "synth",
    "term ba",
    "warfrin",
    "zzzz",
    "fever",
    "warfarin nose",
)
_PAIR_TABS = ("", "cases", "subgroups", "sensitivity", "drugs", "non-cases", "features", "listing")
# An ordinary pair, the commonest drug and event, and two large groups.
_PAIRS = (("apixaban", "melaena"), ("aspirin", "drug ineffective"), ("anticoagulants", "bleeding"))


def _views() -> dict[str, list[View]]:
    """Each kind of page, for each of the pairs, whole and filtered."""
    pairs = [
        View("pair", *pair, features=features)
        for pair in _PAIRS
        for features in ((), ("reporter=physician",))
    ]
    views = {page: [View(page)] for page in ("overview", "review", "quality", "methods")}
    views["study"] = [View("study", study="medication_errors_faers")]
    for tab in ("", "features", "listing"):
        views[f"drug {tab}"] = [pair.but(page="drug", event="", tab=tab) for pair in pairs]
        views[f"event {tab}"] = [pair.but(page="event", drug="", tab=tab) for pair in pairs]
    return views | {f"pair {tab}": [pair.but(tab=tab) for pair in pairs] for tab in _PAIR_TABS}


def time_pages(folder: Path) -> None:
    """Each address is asked for once, so that no answer comes from the workbench's cache."""
    variables = os.environ | {"PYTHONPATH": str(PROJECT / "python")}
    command = [str(PVMART), "serve", str(folder / "pvmart.duckdb"), "--port", "0"]
    start = time.perf_counter()
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            home, token = server.stdout.readline().split()[1].split("/?")
            show("pvmart serve, until it prints its address", time.perf_counter() - start)
            browser = requests.Session()
            browser.trust_env = False
            browser.get(f"{home}/?{token}", allow_redirects=False)

            def time_all(label: str, addresses: list[str]) -> None:
                seconds = []
                for address in addresses:
                    began = time.perf_counter()
                    browser.get(home + address, timeout=60).raise_for_status()
                    seconds.append(time.perf_counter() - began)
                note = f"median {statistics.median(seconds):.2f}: "
                show(
                    f"{label}, slowest",
                    max(seconds),
                    note=note + " ".join(f"{s:.2f}" for s in seconds),
                )

            time_all("suggestions", [View("suggestions", item=text).address for text in _TYPED])
            for label, views in _views().items():
                time_all(f"page: {label.strip()}", [view.address for view in views])
            with duckdb.connect(folder / "pvmart.duckdb", read_only=True) as connection:
                ids = connection.sql("select report_id from reports using sample 3").fetchall()
            time_all("page: case", [View("case", dataset="faers", item=i).address for (i,) in ids])
        finally:
            server.kill()


def _build(folder: Path) -> float:
    return time_process(PVMART, "build", env={"PVMART_DATA": str(folder)}).seconds


def _watch_many(folder: Path) -> None:
    for part in ("faers", "definitions"):
        (folder / part).mkdir(parents=True)
    for path in four_quarters().glob("faers/*.zip"):
        (folder / "faers" / path.name).hardlink_to(path)
    with duckdb.connect(four_quarters() / "pvmart.duckdb", read_only=True) as connection:
        # Ten pairs for each of the 200 most reported drugs.
        connection.sql(f"""
            select drug, event from signals
            qualify row_number() over (partition by drug order by ic_adjusted_lower desc) <= 10
            order by n_drug desc, drug limit {N_WATCHED}
        """).write_csv(str(folder / "definitions/watchlist.csv"))


def run() -> None:
    _build(four_quarters())
    time_pages(four_quarters())
    watched = data_folder("faers_4_watched", _watch_many)
    show(f"pvmart build, {N_WATCHED:,} watched pairs", _build(watched))
    with tempfile.TemporaryDirectory() as output:
        report = time_process(PVMART, "report", watched / "pvmart.duckdb", "--output", output)
        n_pages = len(list(Path(output).glob("*.html")))
    show("pvmart report", report.seconds, note=f"{report.peak_gb:.1f} GB, {n_pages:,} pages")
