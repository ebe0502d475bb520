"""`pvmart report`, on the demo and on a warehouse with hostile names."""

import csv
import io
import re
import shutil
import zipfile
from html import unescape
from operator import itemgetter
from xml.etree import ElementTree

import duckdb
import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook

from browsing import Tab, text_of
from crafted_data import DOLLARS, FORMULA, SCRIPT
from pvmart.cli import main
from pvmart.pages import words
from pvmart.pages.note_queue import pieces
from pvmart.pages.small_counts import withhold
from pvmart.pages.source import Source
from pvmart.pages.view import View
from pvmart.report.folder import replace_report
from pvmart.report.review_page import write_review
from pvmart.report.site import page_name
from pvmart.report.stored import TABLES
from pvmart.spreadsheets import as_csv, as_workbook
from pvmart.warehouse import open_finished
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


def text_in(path):
    return text_of(path.read_text())


def test_every_link_leads_to_a_file(of_demo, of_crafted):
    paths = [*of_demo.glob("*.html"), *of_crafted.glob("*.html")]
    assert len(paths) > 60
    for path in paths:
        for link in re.findall(r'<a [^>]*?href="([^"#]+)', path.read_text()):
            assert (path.parent / link).exists(), (path.name, link)


def test_each_kind_of_page_is_legible_with_no_error_and_no_request(browser, of_demo):
    tab = Tab(browser.new_context(offline=True), of_demo.parent.as_uri())
    kinds = {path.name.split("-")[0]: path.name for path in sorted(of_demo.glob("*.html"))}
    assert len(kinds) == 10
    for path in ["/review.html", *(f"/report/{name}" for name in kinds.values())]:
        tab.open(path).assert_legible()
        assert (tab.events, tab.page.locator("script").count()) == ([], 0), path


@pytest.mark.parametrize("name", [SCRIPT, FORMULA, DOLLARS])
def test_a_hostile_name_stays_text_in_pages_and_figures(browser, of_crafted, name):
    page = page_name("drug", name)
    tab = Tab(browser.new_context(), of_crafted.as_uri()).open(f"/{page}")
    assert tab.page.text_content("h1") == name
    assert tab.page.locator("script").count() == 0
    [figure] = of_crafted.glob(f"figures/{page.removesuffix('.html')}-*.svg")
    assert name in ElementTree.parse(figure).getroot().itertext()


def test_the_workbook_says_what_each_sheet_and_column_holds(of_demo):
    workbook = CalamineWorkbook.from_path(of_demo / "tables/all_tables.xlsx")
    contents, columns = (
        workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()[1:]
        for name in ("contents", "columns")
    )
    assert [row[0] for row in contents] == workbook.sheet_names[2:]
    assert [row[:2] for row in columns if not row[2]] == []
    meanings = {(table, column): meaning for table, column, meaning in columns}
    assert "log2" in meanings["evidence", "estimate"]
    assert re.search("IC025.*log2.*Gamma", meanings["strongest_signals", "ic_lower"])


def test_the_order_of_rows_does_not_reveal_a_small_count(demo):
    with open_finished(demo.path) as connection:
        source = Source(connection)
        by_name = itemgetter("dataset", "drug", "event")
        for answer in (
            source.record_signals(View("drug", "warfarin")),
            source.rows_of("strongest_record_signals"),
        ):
            withheld = [row for row in answer if row["withheld"]]
            assert len(withheld) > 2
            assert answer.rows[-len(withheld) :] == sorted(withheld, key=by_name)


def test_small_counts_of_patients_are_withheld_with_what_would_reveal_them(demo, of_demo):
    assert demo.rows("""
        from chronograph
        where drug = 'zolpidem' and description = 'somnambulism' and observed between 1 and 4
    """)
    with (of_demo / "tables/chronograph.csv").open(encoding="utf-8-sig") as stream:
        months = list(csv.DictReader(stream))
    assert not [row for row in months if row["observed"] in ("1", "2", "3", "4")]
    assert {(row["observed"], row["ic"]) for row in months if row["withheld"]} == {("", "")}

    row = {"source": "health records", "n_cases": 3, "n_exposed": 900, "ratio_lower": 1.2}
    assert withhold(row) == row | {"n_cases": None, "ratio_lower": None, "withheld": "n_cases"}
    assert words.count_in(withhold(row), "n_cases") == "<5"
    for shown in (row | {"source": "reports"}, row | {"n_cases": 5}, row | {"n_cases": 0}):
        assert withhold(shown) == shown | {"withheld": ""}


def test_a_formula_stays_text_in_spreadsheets(of_crafted):
    with (of_crafted / "tables/watchlist.csv").open(encoding="utf-8-sig") as stream:
        assert {f"'{FORMULA}", SCRIPT} <= {row["drug"] for row in csv.DictReader(stream)}
    workbook = CalamineWorkbook.from_path(of_crafted / "tables/all_tables.xlsx")
    assert ["hostile", FORMULA, FORMULA] in workbook.get_sheet_by_name(
        "watchlist", load_merged_cells=False
    ).to_python()


def test_no_kind_of_text_becomes_a_formula_or_link_and_numbers_stay_numbers():
    texts = ["=1+1", "{=1+1}", "+1", "-1", "@sum(1)", "mailto:x", "007", ""]
    rows = [{"name": text, "score": -1.5} for text in texts]
    workbook = io.BytesIO(as_workbook({"t": rows}))
    sheet = zipfile.ZipFile(workbook).read("xl/worksheets/sheet1.xml").decode()
    assert not re.search("<f[ >]|hyperlink", sheet)
    workbook.seek(0)
    cells = (
        CalamineWorkbook.from_filelike(workbook)
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert cells[1:] == [[text, -1.5] for text in texts]
    assert as_csv(rows).splitlines()[3:6] == [b"'+1,-1.5", b"'-1,-1.5", b"'@sum(1),-1.5"]


def test_the_report_holds_no_patient_id_and_no_note_text(demo, of_demo):
    shared = " ".join(
        [text_in(path) for path in of_demo.glob("*.html")]
        + [path.read_text() for path in of_demo.glob("tables/*.csv")]
    )
    review = unescape(re.sub(r"<[^>]+>", "", (of_demo.parent / "review.html").read_text()))
    notes = demo.rows("select note_id, patient_id, note_text, evidence from review_queue")
    found = set(re.findall(r"[\w-]+", shared))
    assert len(notes) > 20
    for note_id, patient_id, text, evidence in notes:
        assert not {note_id, patient_id} & found
        assert not evidence or evidence.split(" … ")[0] not in shared
        assert text in review
    # Patients' ids are P and a number, and so are some Read codes.
    codes = {code.rstrip(".") for (code,) in demo.rows("select event from clinical_codes")}
    assert not any(re.fullmatch(r"P\d+", word) for word in found - codes)


def test_a_column_of_patient_ids_stays_out_of_a_study(crafted, of_crafted):
    assert crafted.rows("select 1 from key_features where value = 'mrn-secret' and is_key")
    assert crafted.rows("select 1 from study_subsets where subset_definition like '%pt-secret%'")
    assert "ward" in (of_crafted / "tables/key_features.csv").read_text()
    for path in [*of_crafted.glob("*.html"), *of_crafted.glob("tables/*.csv")]:
        assert "secret" not in path.read_text(), path.name


def test_a_pairs_page_gives_the_warehouses_numbers_and_warns_of_each_planted_trap(demo, of_demo):
    [(n_cases, ror)] = demo.rows("""
        select n_both, ror_adjusted from signal_subgroups
        where (drug, event, value) = ('warfarin', 'bleeding', 'all')
    """)
    warfarin = text_in(of_demo / page_name("pair", "warfarin", "bleeding"))
    adjusted = f"Adjusted for age group, sex, year {n_cases:,} {ror:.2f}"
    for part in (adjusted, "Chronograph", "cases only", "members are model-labelled"):
        assert part in warfarin
    for pair, caution in {
        ("ranitidine", "bladder cancer"): "Lawyers sent",
        ("sertraline", "depression"): "the event is also what the drug was given for",
        ("simvastatin", "rhabdomyolysis"): "interaction with clarithromycin",
        ("zolpidem", "somnambulism"): "stronger in one subgroup: female",
        ("apixaban", "gastrointestinal bleeding"): "does not signal against anticoagulants",
    }.items():
        assert caution in text_in(of_demo / page_name("pair", *pair))
        assert caution not in warfarin


def test_a_drugs_page_says_how_many_of_its_signals_it_shows(demo, of_demo):
    [(n_signals, n_events)] = demo.rows("""
        select count(*) filter (is_ic_adjusted_signal), count(*) from signals
        where dataset = 'faers' and drug = 'warfarin'
    """)
    text = text_in(of_demo / "drug-warfarin.html")
    assert f"{min(n_signals, 10)} of {n_signals}, by the lower limit" in text
    assert f"The first 25 of {n_events} events" in text


def test_the_review_page_says_how_much_of_the_queue_it_shows(demo, tmp_path):
    with duckdb.connect(demo.path, read_only=True) as connection:
        write_review(connection, tmp_path / "few.html", 3)
    n_queued = len(demo.rows("from review_queue"))
    assert f"The first 3 of the {n_queued} notes in the queue" in text_in(tmp_path / "few.html")


def test_pages_state_their_source_and_their_limits(of_demo, of_crafted):
    for path in of_demo.glob("*.html"):
        assert re.search("Synthetic data.*not proof.*model-labelled.*not validated", text_in(path))
    methods = text_in(of_crafted / "methods.html")
    assert "min_reports 3" in methods
    assert "reports/mixed.csv loaded" in text_in(of_crafted / "quality.html")
    assert "Synthetic" not in methods
    assert "The nearest name is warfarin" in text_in(of_crafted / "index.html")


def test_the_exposure_names_every_table_that_the_report_reads(demo):
    exposure = (PROJECT / "models/marts/assessment/_exposures.yml").read_text()
    results = demo.rows(
        "select table_name from information_schema.tables where table_schema = 'main'"
    )
    read = set(
        re.findall(
            r"(?:from|join) (?:main\.)?(\w+)", " ".join(each.sql() for each in TABLES.values())
        )
    )
    assert read & {name for (name,) in results} <= set(re.findall(r"'(\w+)'\)", exposure))


def test_a_new_report_replaces_only_its_own_files(tmp_path):
    replace_report(tmp_path, [("index.html", b"old"), ("drug-a.html", b""), ("tables/a.csv", b"")])
    (tmp_path / "mine.html").write_text("mine")
    replace_report(tmp_path, [("index.html", b"new")])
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
        ((crafted.data / "reports/mixed.csv", "-o", out), "is not a warehouse"),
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
    name = page_name("pair", "ranitidine", "bladder cancer")
    page = (of_demo / name).read_text()
    figures = sorted(of_demo.glob(f"figures/{name.removesuffix('.html')}-*.svg"))
    assert len(figures) == len(re.findall('<div class="(rows|plot)"', page)) >= 5
    texts = " ".join(
        text for path in figures for text in ElementTree.parse(path).getroot().itertext()
    )
    assert "No lawyers" in texts and "Left out: without the drug" in texts
    manual = (PROJECT / "docs/readus-pv.md").read_text()
    cells = [
        line.split("|")[2].split(", where")[0] for line in manual.splitlines() if line[:2] == "| "
    ]
    names = re.findall(r"`(\w+)`", " ".join(cells))
    assert len(names) > 10
    assert [name for name in names if not (of_demo / f"tables/{name}.csv").exists()] == []


def test_windows_and_covariates_are_put_into_words():
    windows = [words.window(f"ehr_{name}") for name in ("60d", "61_180d", "on_treatment", "ever")]
    assert windows == ["60 days", "61 to 180 days", "on treatment", "any time after"]
    # A user's own column may have the name of one of ours.
    assert words.feature("source=faers") == "Source: faers"
