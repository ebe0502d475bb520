"""The workbench on the demo, in Chromium."""

import csv
import io
from xml.etree import ElementTree

import pytest

from browsing import Tab, serving

PAIR = "/pair?drug=warfarin&event=bleeding"
STUDY = "/study?study=medication_errors_faers"
PAIR_TABS = "cases subgroups sensitivity drugs non-cases features listing records"
PAGES = [
    *("/", "/review", "/queue", "/queue?tab=sample", "/notes", "/roc", "/quality", "/methods"),
    *("/search?item=haem", "/drug?drug=warfarin", "/drug?drug=warfarin&tab=records"),
    *("/event?event=bleeding", "/event?event=rash&tab=listing", "/event?event=rash&tab=records"),
    *(STUDY, f"{STUDY}&subset=country%3DUS", f"{STUDY}&tab=features", f"{STUDY}&tab=listing"),
    *(PAIR, *(f"{PAIR}&tab={tab}" for tab in PAIR_TABS.split())),
]


@pytest.fixture(scope="module")
def tab(demo, browser):
    with serving(demo, browser) as opened:
        yield opened


@pytest.mark.parametrize("path", PAGES)
def test_a_page_leads_with_a_finding_and_is_legible_on_a_phone_and_on_paper(tab, path):
    tab.events.clear()
    assert tab.open(path).status == 200
    assert tab.lead.endswith(".") and any(map(str.isdigit, tab.lead))
    if "tab=" in path:
        current = tab.page.get_attribute(".tabs [aria-current]", "href")
        assert path.split("tab=")[1] in current
    tab.assert_legible()
    assert tab.events == []


def test_the_checks_notice_a_page_that_asks_for_more_or_is_cut_off(browser, tmp_path):
    (tmp_path / "bad.html").write_text(
        "<header></header><main><p style='width: 900px'>wide</p><img src='../missing.png'></main>"
    )
    bad = Tab(browser.new_context(), tmp_path.as_uri()).open("/bad.html")
    assert (tmp_path.parent / "missing.png").as_uri() in bad.events
    with pytest.raises(AssertionError, match="at 360"):
        bad.assert_legible()


@pytest.mark.parametrize(
    ("typed", "heading"),
    [
        ("warf", "Warfarin"),
        ("ELIQ", "Eliquis (apixaban)"),
        ("anticoag", "Anticoagulants"),
        ("somnamb", "Somnambulism"),
        ("rotav", "Rotavirus (synthetic brand)"),
        ("warfrin", "Warfarin"),
        ("nosebl", "Epistaxis"),
        ("melena", "Melaena"),
    ],
)
def test_a_name_is_found_from_the_keyboard_as_it_is_typed(tab, typed, heading):
    tab.open("/methods").page.keyboard.press("/")
    with tab.page.expect_response(f"**/suggestions?item={typed}"):
        tab.page.keyboard.type(typed)
    first_word = heading.split()[0].lower()
    tab.page.wait_for_selector(f"[role=option]:first-child:has-text('{first_word}')")
    tab.page.keyboard.press("ArrowDown")
    tab.press("Enter")
    assert tab.page.inner_text("h1").lower() == heading.lower()


@pytest.mark.parametrize("typed", ["warfarin epist", "nosebleed on Coumadin"])
def test_a_drug_and_an_event_typed_together_lead_to_their_pair(tab, typed):
    tab.open(f"/search?item={typed}").follow(".found a")
    assert tab.page.inner_text("h1").lower() == "warfarin and epistaxis"


def test_filters_set_from_the_keyboard_redraw_the_scores_and_stay_in_the_address(tab, demo):
    before = tab.open(PAIR).page.inner_html("#trend .plot")
    tab.page.keyboard.press("f")
    tab.tab_to("[value='sex=F']")
    tab.page.keyboard.press("Space")
    tab.tab_to("[name=without_features]")
    tab.page.keyboard.type("aspirin")
    tab.press("Enter")
    assert tab.page.url.endswith("features=sex%3DF&without_features=drug%3Daspirin")
    assert tab.page.inner_html("#trend .plot") != before

    # Counted here from the reports themselves, with none of the macros.
    [(a, b, c, d)] = demo.rows("""
        with flags as (
            select
                report_id in (
                    select report_id from report_drugs where drug = 'warfarin' and is_counted
                ) as has_drug,
                report_id in (
                    select report_id from report_events
                    semi join (from event_groups where group_name = 'bleeding') using (event)
                ) as has_event
            from reports
            where dataset = 'faers' and sex = 'F' and report_id not in (
                select report_id from report_drugs where drug = 'aspirin' and is_counted
            )
        )
        select count_if(has_drug and has_event), count_if(has_drug and not has_event),
            count_if(not has_drug and has_event), count_if(not has_drug and not has_event)
        from flags
    """)
    assert f"is in {a:,} of the {a + b:,} reports" in tab.lead
    assert tab.fact("ROR")[0] == f"{a * d / (b * c):.2f}"
    tab.follow(".tabs a:text('Line listing')")
    assert tab.lead.startswith(f"{a:,} reports")
    assert {row[3] for row in tab.cells("line-listing")} == {"female"}
    tab.follow(".chips .on:has-text('Sex')")
    assert "sex" not in tab.page.url and "aspirin" in tab.page.url


@pytest.mark.parametrize("path", [PAIR, f"{PAIR}&tab=subgroups&received_from=2023-01-01", "/roc"])
def test_each_figure_shows_sql_that_runs_and_is_a_file_too(tab, demo, path):
    figures = tab.open(path).page.locator(".card:has(svg)").all()
    assert figures
    for figure in figures[:3]:
        figure.locator("summary:text('SQL')").click()
        assert demo.rows(figure.locator("pre").first.inner_text())
        file = tab.page.request.get(
            tab.home + figure.locator("a:text-is('SVG')").get_attribute("href")
        )
        words = " ".join(ElementTree.fromstring(file.text()).itertext())
        assert figure.locator("h3").inner_text() in words


def test_a_table_sorts_all_of_its_rows_and_downloads_them_in_that_order(tab, demo):
    expected = demo.rows("""
        select n_both from signals where dataset = 'faers' and drug = 'warfarin' order by 1 desc
    """)
    tab.open("/drug?drug=Coumadin").follow("#all-events th a:text('Cases')")
    tab.follow("#all-events a:text('Next')")
    assert [row[1] for row in tab.cells("all-events")] == [f"{n:,}" for (n,) in expected[25:50]]
    with tab.page.expect_download() as download:
        tab.page.click("#all-events a:text-is('CSV')")
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [(int(row["n_both"]),) for row in rows] == expected


def test_the_line_listing_leads_to_the_single_case(tab, demo):
    report_id = tab.open(f"{PAIR}&tab=listing").cells("line-listing")[0][0]
    tab.follow("#line-listing tbody a")
    events = demo.rows("select event from report_events where report_id = ? order by 1", report_id)
    assert [tuple(row) for row in tab.cells("events")] == events
    assert "warfarin" in [row[0] for row in tab.cells("drugs")]
    tab.assert_legible()


@pytest.mark.parametrize(
    ("path", "reports"),
    [
        ("/drug?drug=warfarin", "line_listing(drug := 'warfarin', dataset := 'faers')"),
        (PAIR, "pair_cases('warfarin', 'bleeding', dataset := 'faers')"),
    ],
)
@pytest.mark.parametrize(("sort", "order"), [("-age", "age desc"), ("events", "events")])
def test_a_later_page_of_a_sorted_listing_has_the_rows_of_sql(
    tab, demo, path, reports, sort, order
):
    tab.open(f"{path}&dataset=faers&tab=listing&table=line-listing&sort={sort}&start=50")
    every = demo.rows(
        f"select report_id, events from {reports} order by {order}, received_date desc, report_id"
    )
    assert len(every) > 50
    assert [(row[0], row[-1]) for row in tab.cells("line-listing")] == every[50:100]
    assert tab.lead.startswith(f"{len(every):,} reports")


def test_a_listing_sorted_by_outcome_has_the_worst_first(tab):
    tab.open(f"{PAIR}&tab=listing").follow("#line-listing th a:text('Outcome')")
    n_fatal = int(tab.lead.split(", ")[1].split()[0])
    tab.open(f"{tab.page.url.removeprefix(tab.home).split('#')[0]}&start={n_fatal - 10}")
    assert [row[5] for row in tab.cells("line-listing")] == ["fatal"] * 10 + ["serious"] * 40


@pytest.mark.parametrize("start", ["/drug?drug=warfarin&tab=features", STUDY])
def test_a_key_feature_narrows_the_subset_or_lists_its_reports(tab, start):
    row = "#key-features tbody tr:has(a:text('Narrow'))"
    n_reports = tab.open(start).page.locator(f"{row} td").nth(3).inner_text()
    tab.follow(f"{row} a:text('List')")
    assert tab.lead.startswith(f"{n_reports} reports in faers")
    tab.open(start).follow(f"{row} a:text('Narrow')")
    assert f"these {n_reports} reports" in tab.lead


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("/drug?drug=warfrin", 404, "no drug called “warfrin”"),
        ("/pair?drug=warfarin", 404, "no event called"),
        (f"{PAIR}&features=sex%3DQ", 400, "sex=F"),
        (f"{PAIR}&received_from=2024-01-01&received_to=2020-01-01", 400, "filter “received from”"),
        ("/drug?drug=x'); drop table reports; --", 404, "drop table reports"),
        ("/case?dataset=faers&item=0", 400, "no counted report with the id 0"),
        ("/study?study=none", 400, "no study called none"),
        ("/nowhere", 404, "no such page"),
    ],
)
def test_a_bad_address_gets_a_sentence(tab, path, status, message):
    assert tab.open(path).status == status
    assert message in tab.page.inner_text("[role=alert]")


def test_the_trend_names_its_measure_and_says_when_the_signal_was_there_at_the_start(tab):
    assert "IC, it was a signal already at the start" in tab.open(PAIR).page.inner_text("#trend")
    late = tab.open("/pair?drug=ranitidine&event=bladder+cancer").page.inner_text("#trend")
    assert "unadjusted IC, it first signalled in March 2023" in late


def test_counts_add_up_and_intervals_have_their_own_widths(tab):
    n_cases = int(tab.open(PAIR).fact("Cases")[0].replace(",", ""))
    assert "are few. The interval is 90%" in tab.page.inner_text("#scores")
    rows = tab.open(f"{PAIR}&tab=subgroups").page.locator("[role=row] :nth-child(3)[role=cell]")
    labels = tab.page.locator("span[role=rowheader]").all_inner_texts()
    counts = [int(text.replace(",", "")) for text in rows.all_inner_texts()]
    # Each case is once among the age groups, and once among the sexes.
    first = 1 + max(
        n for n, label in enumerate(labels) if label.startswith(("Against", "Adjusted"))
    )
    assert sum(counts[first:]) == 2 * n_cases and labels.count("unknown") == 2


def test_a_study_names_each_comparator_and_spells_out_its_codes(tab, demo):
    text = tab.open(f"{STUDY}&subset=country%3DUS").page.inner_text("main")
    assert "A: other reports with “United States”" in text
    assert "B: the study's reports without “United States”" in text
    assert "a list of" not in text and "country=" not in text
    keys = "from key_features where study = 'medication_errors_faers' and subset = 'all' and is_key"
    assert len(tab.open(STUDY).cells("key-features")) == len(demo.rows(keys)) > 0
