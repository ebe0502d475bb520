"""Both kinds of page on the public VAERS files of 1990 to 2002."""

from urllib.parse import quote

import pytest
from python_calamine import CalamineWorkbook

from browsing import Tab, serving
from pvmart.report.site import page_name

ROTASHIELD = "rotavirus (rotashield)"
PAIR = f"/pair?drug={quote(ROTASHIELD)}&event=intussusception"


@pytest.fixture(scope="module")
def vaers(new_warehouse, public):
    watchlist = "drug,event\nRotaShield,intussusception\nRotaShield,arthritis\nVarivax,\n"
    warehouse = new_warehouse(
        {"vaers": public / "data/vaers", "definitions/watchlist.csv": watchlist}
    )
    warehouse.pvmart("build")
    warehouse.pvmart("report")
    return warehouse


@pytest.fixture(scope="module")
def tab(vaers, browser):
    with serving(vaers, browser) as opened:
        yield opened


def test_every_page_opens_and_is_legible(tab, vaers):
    [(longest,)] = vaers.rows("select max_by(drug, length(drug)) from signals where n_both > 20")
    tabs = tab.open(PAIR).page.eval_on_selector_all(
        ".tabs a", "all => all.map(a => a.getAttribute('href'))"
    )
    assert len(tabs) == 8
    general = ["/", "/review", "/quality", "/methods", "/queue", "/notes", "/roc"]
    for path in [*general, *tabs, f"/drug?drug={quote(longest)}", "/event?event=convulsion"]:
        assert tab.open(path).status == 200, path
        tab.assert_legible()
    assert tab.events == []


def test_the_workbench_the_report_the_workbook_and_sql_agree(tab, vaers, browser):
    row = vaers.one("from signals where drug = ? and event = 'intussusception'", ROTASHIELD)
    report = vaers.root / "pvmart_report"
    workbook = CalamineWorkbook.from_path(report / "tables/all_tables.xlsx")

    def in_sheet(name):
        header, *rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
        [cells] = [each for each in rows if {ROTASHIELD, "intussusception"} <= set(each)]
        return dict(zip(header, cells, strict=True))

    shared = Tab(browser.new_context(), report.as_uri())
    shared.open("/" + page_name("pair", ROTASHIELD, "intussusception")).assert_legible()
    for page in (tab.open(PAIR), shared):
        assert page.fact("Cases")[0] == str(row["n_both"])
        for name, column in [
            ("Adjusted IC (log2)", "ic_adjusted"),
            ("ROR", "ror"),
            ("EBGM", "ebgm"),
        ]:
            assert float(page.fact(name)[0].replace(",", "")) == pytest.approx(
                row[column], rel=0.005
            )
            assert in_sheet("watched_scores")[column] == pytest.approx(row[column])
        drawn = page.page.inner_text("#what-each-source-shows .is-signal :nth-child(4)")
        assert float(drawn.split()[0]) == pytest.approx(in_sheet("evidence")["ratio"], rel=0.005)
        assert in_sheet("evidence")["ratio"] == pytest.approx(2 ** row["ic_adjusted"])
    assert shared.lead == tab.lead


def test_a_vaccine_that_is_not_watched_is_found_by_its_brand(tab, vaers):
    tab.open("/search?item=biothrax").follow(".found a")
    [(n_reports,)] = vaers.rows("""
        select count(distinct report_id) from report_drugs
        where drug like '%(biothrax)' and is_counted
    """)
    assert f"is in {n_reports:,} reports" in tab.lead


def test_a_pair_with_no_case_expects_the_same_everywhere(tab, vaers, browser):
    [(n_cases, expected)] = vaers.rows(
        "select n_both, expected_adjusted from disproportionality(drug := ?, event := 'arthritis')",
        ROTASHIELD,
    )
    stored = "select expected from evidence where drug = ? and outcome = 'arthritis'"
    assert n_cases == 0 and vaers.rows(stored, ROTASHIELD) == [(pytest.approx(expected),)]
    shared = Tab(browser.new_context(), (vaers.root / "pvmart_report").as_uri())
    shared.open("/" + page_name("pair", ROTASHIELD, "arthritis"))
    path = f"/pair?drug={quote(ROTASHIELD)}&event=arthritis"
    assert shared.lead == tab.open(path).lead
    assert "No report here has both" in tab.open(f"{path}&tab=features").lead


def test_a_name_of_several_vaccines_asks_which(tab):
    assert "which are scored apart" in tab.open("/drug?drug=influenza+vaccine").lead
    tab.follow("#groups a:text-is('flu3')")
    assert tab.page.inner_text("h1").lower() == "flu3"


def test_what_else_may_explain_a_signal_is_said_where_the_signal_is(tab):
    rows = tab.open("/event?event=intussusception").cells("all-drugs")
    assert [row[-1] for row in rows[:3]] == ["–", ROTASHIELD, ROTASHIELD]
    assert "Late reports" in tab.open("/pair?drug=mmr&event=autism").page.inner_text(".cautions")
    assert "change nothing: primary" in tab.open(f"{PAIR}&tab=sensitivity").page.inner_text("main")


def test_a_misspelt_brand_and_a_reports_id_are_found(tab, vaers):
    assert ROTASHIELD in tab.open("/search?item=rotasheild").page.inner_text(".found")
    [(report_id,)] = vaers.rows("select max(report_id) from reports")
    tab.open(f"/search?item={report_id}").follow(".found a")
    assert tab.page.inner_text("h1") == f"Report {report_id}"


def test_any_pair_takes_a_decision_on_its_own_page(tab, vaers):
    card = tab.open("/pair?drug=mmr&event=autism").page.locator("#decision")
    card.locator("summary").click()
    card.locator("select").select_option("refuted")
    tab.follow("#decision button")
    assert card.locator(".pill").inner_text() == "refuted"
    [saved] = (vaers.data / "decisions/workbench").iterdir()
    assert "vaers,mmr,autism,refuted" in saved.read_text()


def test_printing_repeats_a_tables_headings_on_each_sheet(tab):
    tab.open(f"{PAIR}&tab=listing").page.emulate_media(media="print")
    assert tab.page.pdf(format="A4").count(b"/Type /Page\n") > 1
    style = tab.page.evaluate("getComputedStyle(document.querySelector('thead')).display")
    assert style == "table-header-group"
