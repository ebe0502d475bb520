"""`pvmart report`, on the demo and on a warehouse with hostile names."""

import csv
import io
import re
import shutil
import zipfile
from html import unescape
from urllib.parse import urlsplit
from xml.etree import ElementTree

import duckdb
import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright
from python_calamine import CalamineWorkbook

from crafted_data import DOLLARS, FORMULA, SCRIPT
from pvmart.cli import main
from pvmart.report.export import exported_files
from pvmart.report.folder import replace_report
from pvmart.report.rendering import page_name
from pvmart.report.review_page import pieces
from pvmart.report.tables import QUERIES
from warehouse import PROJECT


def report(*arguments):
    return CliRunner().invoke(main, ["report", *map(str, arguments)])


def written(warehouse, root):
    result = report(warehouse.path, "-o", root / "report", "--review", root / "review.html")
    assert result.exit_code == 0, result.output or result.exception
    return root / "report"


@pytest.fixture(scope="module")
def of_demo(demo, tmp_path_factory):
    return written(demo, tmp_path_factory.mktemp("demo_report"))


@pytest.fixture(scope="module")
def of_crafted(crafted, tmp_path_factory):
    return written(crafted, tmp_path_factory.mktemp("crafted_report"))


@pytest.fixture(scope="module")
def visit():
    """Opens a file, and gives the page, its console's messages, and whatever else it asked for."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("There is no Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-quic"]
        )
        page, events = browser.new_page(offline=True), []
        page.on("request", lambda request: events.append(request.url))
        for kind in ("console", "pageerror"):
            page.on(kind, lambda message: events.append(str(message)))

        def visit(path):
            events.clear()
            page.goto(path.as_uri())
            return page, [event for event in events if event != path.as_uri()]

        yield visit
        browser.close()


def text_of(path):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", path.read_text())).split())


def test_every_page_opens_with_no_error_and_no_request(visit, of_demo, of_crafted):
    paths = [*of_demo.parent.rglob("*.html"), *of_crafted.parent.rglob("*.html")]
    assert len(paths) > 20
    for path in paths:
        page, events = visit(path)
        assert events == [], path.name
        for link in page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"):
            assert (path.parent / urlsplit(link).path).exists(), link
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path.name


def test_the_browser_check_notices_a_page_that_asks_for_more(visit, tmp_path):
    (tmp_path / "bad.html").write_text("<img src='missing.png'><script>undefined_name</script>")
    _, events = visit(tmp_path / "bad.html")
    assert (tmp_path / "missing.png").as_uri() in events
    assert any("undefined_name" in event for event in events)


@pytest.mark.parametrize("name", [SCRIPT, FORMULA, DOLLARS])
def test_a_hostile_name_stays_text_in_pages_and_figures(visit, of_crafted, name):
    page, _ = visit(of_crafted / page_name("drug", name))
    assert page.inner_text("h1") == name
    assert name in page.locator("svg text").all_text_contents()
    assert page.locator("script").count() == 0


def test_a_formula_stays_text_in_spreadsheets(of_crafted):
    with (of_crafted / "tables/watchlist.csv").open(encoding="utf-8-sig") as stream:
        assert {f"'{FORMULA}", SCRIPT} <= {row["drug"] for row in csv.DictReader(stream)}
    workbook = CalamineWorkbook.from_path(of_crafted / "tables/all_tables.xlsx")
    assert ["hostile", FORMULA, FORMULA] in workbook.get_sheet_by_name(
        "watchlist", load_merged_cells=False
    ).to_python()


def test_no_kind_of_text_becomes_a_formula_or_link_and_numbers_stay_numbers():
    texts = ["=1+1", "{=1+1}", "+1", "-1", "@sum(1)", "mailto:x", "007", ""]
    files = exported_files({"t": [{"name": text, "score": -1.5} for text in texts]})
    workbook = io.BytesIO(files["tables/all_tables.xlsx"])
    sheet = zipfile.ZipFile(workbook).read("xl/worksheets/sheet1.xml").decode()
    assert not re.search("<f[ >]|hyperlink", sheet)
    workbook.seek(0)
    cells = (
        CalamineWorkbook.from_filelike(workbook)
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert cells[1:] == [[text, -1.5] for text in texts]
    assert files["tables/t.csv"].splitlines()[3:6] == [b"'+1,-1.5", b"'-1,-1.5", b"'@sum(1),-1.5"]


def test_the_report_holds_no_patient_id_and_no_note_text(demo, of_demo):
    shared = " ".join(
        [text_of(path) for path in of_demo.glob("*.html")]
        + [path.read_text() for path in of_demo.glob("tables/*.csv")]
    )
    review = unescape(re.sub(r"<[^>]+>", "", (of_demo.parent / "review.html").read_text()))
    notes = demo.rows("select note_id, patient_id, note_text, evidence from review_queue")
    words = set(re.findall(r"[\w-]+", shared))
    assert len(notes) > 20
    for note_id, patient_id, text, evidence in notes:
        assert not {note_id, patient_id} & words
        assert not evidence or evidence.split(" … ")[0] not in shared
        assert text in review
    assert not any(re.fullmatch(r"P\d+", word) for word in words)


def test_a_column_of_patient_ids_stays_out_of_a_study(crafted, of_crafted):
    assert crafted.rows("select 1 from key_features where value = 'mrn-secret' and is_key")
    assert crafted.rows("select 1 from study_subsets where subset_definition like '%pt-secret%'")
    assert "ward" in (of_crafted / "tables/key_features.csv").read_text()
    for path in [*of_crafted.glob("*.html"), *of_crafted.glob("tables/*.csv")]:
        assert "secret" not in path.read_text(), path.name


def test_a_drug_page_gives_the_warehouses_numbers_and_warns_of_each_planted_trap(demo, of_demo):
    [(n_cases, ror)] = demo.rows("""
        select n_both, ror_adjusted from signal_subgroups
        where (drug, event, value) = ('warfarin', 'bleeding', 'all')
    """)
    warfarin = text_of(of_demo / "drug-warfarin.html")
    for part in (
        f"Reports {n_cases:,}",
        f"ROR adjusted for age group, sex, year {ror:.2f}",
        "Chronograph",
        "cases only",
    ):
        assert part in warfarin
    for drug, caution in {
        "ranitidine": "Lawyers sent",
        "sertraline": "the event is also what the drug was given for",
        "simvastatin": "interaction with clarithromycin",
        "zolpidem": "stronger in one subgroup: female",
        "apixaban": "does not signal against anticoagulants",
    }.items():
        assert caution in text_of(of_demo / f"drug-{drug}.html")
        assert caution not in warfarin


def test_pages_state_their_source_and_their_limits(of_demo, of_crafted):
    for path in of_demo.glob("*.html"):
        assert re.search("Synthetic data.*not proof of cause.*of pvmart 0", text_of(path))
    methods = text_of(of_crafted / "methods.html")
    assert "min_reports 3" in methods
    assert "reports/mixed.csv loaded" in methods
    assert "Synthetic" not in methods
    assert "The nearest name is warfarin" in text_of(of_crafted / "index.html")


def test_the_exposure_names_every_table_that_the_report_reads(demo):
    exposure = (PROJECT / "models/marts/assessment/_exposures.yml").read_text()
    results = demo.rows(
        "select table_name from information_schema.tables where table_schema = 'main'"
    )
    read = set(re.findall(r"(?:from|join) (?:main\.)?(\w+)", " ".join(QUERIES.values())))
    assert read & {name for (name,) in results} <= set(re.findall(r"'(\w+)'\)", exposure))


def test_a_new_report_replaces_only_its_own_files(tmp_path):
    replace_report(tmp_path, {"index.html": b"old", "drug-a.html": b"", "tables/a.csv": b""})
    (tmp_path / "mine.html").write_text("mine")
    replace_report(tmp_path, {"index.html": b"new"})
    left = {path.name: path.read_text() for path in tmp_path.rglob("[!.]*.*")}
    assert left == {"index.html": "new", "mine.html": "mine"}


def test_refusals_name_the_cause_and_change_nothing(crafted, tmp_path):
    mine, out = tmp_path / "index.html", tmp_path / "out"
    mine.write_text("mine")
    failed = shutil.copyfile(crafted.path, tmp_path / "failed.duckdb")
    with duckdb.connect(failed) as connection:
        connection.execute("update build_info set value = 'failed' where name = 'status'")
    for arguments, message in [
        ((crafted.path, "-o", tmp_path), "holds other files"),
        ((crafted.path, "-o", out, "--review", out / "r.html"), "outside the report"),
        ((crafted.path, "-o", out, "--review", mine), "is not a review page"),
        ((failed, "-o", out), "failed"),
    ]:
        result = report(*arguments)
        assert (result.exit_code, message in result.output) == (1, True), result.output
    assert (mine.read_text(), out.exists()) == ("mine", False)


def test_highlights_cut_a_note_without_losing_or_repeating_text():
    mentions = [{"start_offset": a, "end_offset": b} for a, b in [(4, 12), (4, 12), (14, 20)]]
    assert [text for text, _ in pieces("🙂 é Aggrenox, melena.", mentions)] == [
        *("🙂 é ", "Aggrenox", ", ", "melena", ".")
    ]


def test_each_figure_and_each_table_of_a_paper_is_a_file(of_demo):
    page = (of_demo / "drug-ranitidine.html").read_text()
    figures = sorted(of_demo.glob("figures/drug-ranitidine-*.svg"))
    assert len(figures) == page.count("<svg") >= 5
    texts = " ".join(
        text for path in figures for text in ElementTree.parse(path).getroot().itertext()
    )
    assert "no lawyers" in texts and "left out: without the drug" in texts
    manual = (PROJECT / "docs/readus-pv.md").read_text()
    cells = [
        line.split("|")[2].split(", where")[0] for line in manual.splitlines() if line[:2] == "| "
    ]
    names = re.findall(r"`(\w+)`", " ".join(cells))
    assert len(names) > 10
    assert [name for name in names if not (of_demo / f"tables/{name}.csv").exists()] == []
