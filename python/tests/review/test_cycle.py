"""Three builds on one data folder: two periods, and then a new vocabulary.

VAERS joins the invented reports when the public data is at hand, a year at a time.
"""

import os
from datetime import date
from math import log2
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pytest
from click.testing import CliRunner
from python_calamine import CalamineWorkbook
from scipy.stats import gamma

from pvmart.review.command import review
from pvmart.spreadsheets import as_workbook
from warehouse import lines

ROTASHIELD = "rotavirus (rotashield)"
SELECTED = ("+signal_review", "+signals", "+load_audit")
HEADER = "drug,event,status,decided_on"
BEFORE = [
    *[("zorbex", "rash", "1998-03-01", 0, "")] * 6,
    *[("zorbex", "headache", "1998-03-01", 0, "")] * 4,
    *[("zorbex", "cough", "1998-03-01", 0, "")] * 4,
    *[("zorbex", "gout", "1998-11-01", 0, "gout")] * 4,
    *[("filler", "malaise", "1998-03-01", 0, "")] * 144,
    *[("filler", "pyrexia", "1998-03-01", 0, "")] * 2,
    *[("quillon", "sore head", "1998-03-01", 0, "")] * 2,
    *[("quillon", "migraine", "1998-03-01", 0, "")] * 2,
    *[("filler", "malaise", "1998-12-31", 0, "")] * 50,
]
DURING = [
    *[("zorbex", "rash", "1999-01-01", 0, "")] * 3,
    ("zorbex", "headache", "1999-02-01", 1, ""),
    *[("zorbex", "cough", "1999-02-01", 0, "")] * 2,
    *[("zorbex", "tendon rupture", "1999-05-01", 0, "")] * 8,
    *[("zorbex", "nausea", "1999-05-01", 0, "")] * 9,
    *[("zorbex", "off label use", "1999-05-01", 0, "")] * 9,
    ("zorbex", "agranulocytosis", "1999-06-01", 0, ""),
    *[("filler", "malaise", "1999-12-31", 0, "")] * 100,
]
ONSIDES = {
    "product_adverse_effect": lines(
        "product_label_id,label_section,effect_meddra_id", "1,AR,7", "1,NA,9", "2,AR,8", "3,BW,8"
    ),
    "vocab_meddra_adverse_effect": lines(
        "meddra_id,meddra_name,meddra_term_type",
        "7,Malaise,PT",
        "8,Tendon rupture,PT",
        "9,Fever,LLT",
    ),
    "product_to_rxnorm": "label_id,rxnorm_product_id\n1,p1\n2,p2\n3,p3",
    "vocab_rxnorm_ingredient_to_product": lines(
        "product_id,ingredient_id", "p1,f", "p1,salt", "p2,f", "p2,z", "p3,z"
    ),
    "vocab_rxnorm_ingredient": lines(
        *("rxnorm_id,rxnorm_name,rxnorm_term_type", "f,Filler,Ingredient", "z,Zorbex,Ingredient"),
        "salt,Filler sodium,Precise Ingredient",
    ),
    "high_confidence": "ingredient_id,effect_meddra_id\nf,7",
}
# As EMA lays it out: titles above the list, and a second sheet of deleted terms.
IME_LIST = {
    "29.1 IME List": [
        {"EMA/000000/2026": None, " ": None},
        {"EMA/000000/2026": "MedDRA Code", " ": "PT Name"},
        {"EMA/000000/2026": 1, " ": "Tendon rupture"},
    ],
    "Deleted PTs": [{"MedDRA Code": 2, "Term": "Nausea"}],
}
# A report dated by its year alone, and one by a slip, must not move the period.
DATED = lines(
    "report_id,drug,event,date",
    *("1,a,b,1998-02-01", "2,a,b,1998-05-01", "3,a,b,1998", "4,a,b,2098-05-01"),
    *(f"{number},c,d,1998-02-01" for number in range(5, 50)),
)


def reports(cases):
    rows = (",".join(map(str, (number, *case))) for number, case in enumerate(cases))
    return {"reports/own.csv": lines("report_id,drug,event,date,fatal,indication", *rows)}


def vaers(*years):
    folder = os.environ.get("PVMART_TEST_DATA")
    names = [f"vaers/{year}VAERSData.zip" for year in years] if folder else []
    return {name: Path(folder, "data", name) for name in names}


def by_pair(warehouse, table):
    rows = warehouse.frame(f"from {table}").astype(object)
    rows = rows.where(rows.notna(), None)
    return {(row.drug, row.event): row for row in rows.itertuples()}


@pytest.fixture(scope="module")
def cycle(new_warehouse):
    # This is decided long after the data's last day, and says nothing of what it saw.
    late = {"decisions/late.csv": lines(HEADER, "filler,malaise,known,2005-01-01")}
    files = reports(BEFORE) | vaers(1997, 1998) | late | {"reports/dated.csv": DATED}
    warehouse = new_warehouse(files).build(*SELECTED)
    first, signals = by_pair(warehouse, "signal_review"), by_pair(warehouse, "signals")
    warehouse.write(
        reports(BEFORE + DURING)
        | vaers(1999)
        | {f"vocabularies/onsides/csv/{name}.csv": text for name, text in ONSIDES.items()}
        | {
            "vocabularies/meddra-important-medical-event-terms-list.xlsx": as_workbook(IME_LIST),
            "definitions/watchlist.csv": lines(
                "drug,event", "zorbex,", "filler,", f"{ROTASHIELD},", ",Migraine"
            ),
            "definitions/label_events.csv": lines("drug,event", "Zorbex,Nausea"),
            "drug_labels/Zorbex.txt": "INDICATIONS\nGout.\nADVERSE REACTIONS\nCough was common.\n",
            "decisions/1998.csv": lines(
                "drug,event,status,decided_on,reviewer,comment",
                "zorbex,rash,open,1998-06-01,AB,",
                "Zorbex,Rash,Refuted,1998-12-31,AB,Confounded",
                "zorbex,headache,known,1998-12-31,AB,",
                "zorbex,cough,known,1998-12-31,AB,",
                "zorbecks,cough,known,1998-12-31,AB,",
                f"{ROTASHIELD},diarrhoea,monitor,1998-12-31,AB,",
            ),
        }
    ).build(*SELECTED, vars="{review_since: 1999-01-01}")
    second = by_pair(warehouse, "signal_review")
    return SimpleNamespace(warehouse=warehouse, first=first, signals=signals, second=second)


def test_rotashield_and_intussusception_are_new_in_1999(public, cycle):
    pair = cycle.second[ROTASHIELD, "intussusception"]
    assert pair.is_new_signal and pair.is_labelled is None
    others = [row for (drug, _), row in cycle.second.items() if drug == ROTASHIELD]
    assert len(others) > 100 and sum(row.priority < pair.priority for row in others) < 3


def test_last_periods_figures_are_those_of_last_periods_build(cycle):
    for pair, row in cycle.second.items():
        then = cycle.signals.get(pair)
        assert row.previous_n_both == (then.n_both if then else 0), pair
        assert row.previous_ic_lower == (then and pytest.approx(then.ic_lower, abs=1e-4)), pair


def test_with_no_watchlist_the_last_quarters_signals_are_new(cycle):
    own = {
        event: row.is_new_signal for (drug, event), row in cycle.first.items() if drug == "zorbex"
    }
    assert own == {"rash": False, "headache": False, "cough": False, "gout": True}


def test_the_latest_sure_date_ends_the_period(cycle):
    row = cycle.first["a", "b"]
    assert (str(row.review_since)[:10], str(row.data_through)[:10]) == ("1998-04-01", "1998-05-01")
    assert (row.n_both, row.n_new) == (4, 2)


def test_a_decision_keeps_the_counts_of_the_build_that_first_read_it(cycle):
    then, now = cycle.first["filler", "malaise"], cycle.second["filler", "malaise"]
    assert (then.tier, then.n_since_decision) == (6, 0)
    assert (now.tier, now.n_since_decision, now.has_returned) == (1, 100, True)


def test_an_event_with_no_drug_is_reviewed_for_every_drug(cycle):
    assert [event for drug, event in cycle.second if drug == "quillon"] == ["migraine"]


def test_the_order_of_work(cycle):
    own = {event: row for (drug, event), row in cycle.second.items() if drug == "zorbex"}
    assert {event: row.tier for event, row in own.items()} == {
        **{"tendon rupture": 1, "rash": 1, "headache": 1, "agranulocytosis": 2},
        **{"nausea": 4, "off label use": 4, "gout": 5, "cough": 6},
    }
    assert own["gout"].is_indication and not own["gout"].is_labelled and own["cough"].is_labelled
    expected = 51 * 8 / 351
    limit = log2(gamma.ppf(0.025, 8.5, scale=1 / (expected + 0.5)))
    assert own["tendon rupture"].ic_lower == pytest.approx(limit, abs=1e-4)
    assert own["tendon rupture"].reason == (
        "New signal; 8 of 8 cases new; important event; not on the label"
    )
    assert own["headache"].reason.endswith("known on 1998-12-31, with 1 case since, 1 fatal")


def test_onsides_gives_way_to_your_label_and_leaves_out_combinations(cycle):
    assert cycle.warehouse.rows(
        "select drug, event, source, sentence from label_events order by 1, 2"
    ) == [
        ("filler", "malaise", "OnSIDES", None),
        ("filler", "pyrexia", "OnSIDES", None),
        ("zorbex", "cough", "drug_labels/Zorbex.txt", "Cough was common."),
        ("zorbex", "nausea", "definitions/label_events", None),
    ]


def test_a_filled_sheet_loads_and_decisions_follow_a_new_name(cycle, monkeypatch):
    warehouse, path = cycle.warehouse, cycle.warehouse.root / "sheet.xlsx"
    # These builds are of some models only, which the command would refuse.
    monkeypatch.setattr("pvmart.review.command.open_finished", connect_read_only)
    arguments = [str(warehouse.path), "--output", str(path)]
    assert CliRunner().invoke(review, arguments).exit_code == 0
    assert "may hold decisions" in str(CliRunner().invoke(review, arguments).exception)
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_name("review", load_merged_cells=False)
    header, *cells = sheet.to_python()
    rows = [dict(zip(header, row, strict=True)) for row in cells]
    for row in rows:
        if (row["drug"], row["event"]) == ("zorbex", "rash"):
            row |= {"status": "validated", "decided_on": date(2000, 2, 1), "comment": "=1+1"}
        elif (row["drug"], row["event"]) == ("zorbex", "headache"):
            row["comment"] = "Ask next time"

    process = warehouse.write(
        {
            "reports/brands.csv": lines(
                "report_id,drug,event", "1,Ozempic,nausea", "2,Wegovy,nausea", "3,Wegovy,nausea"
            ),
            "definitions/watchlist.csv": lines(
                *("drug,product,event", "semaglutide,Ozempic,", "semaglutide,Wegovy,"),
                *("zorbex,,", "zorbex,,all on label", "zorbex,,half on label"),
            ),
            "definitions/groups.csv": lines(
                *("group,kind,member", "all on label,event,cough", "all on label,event,nausea"),
                *("half on label,event,cough", "half on label,event,rash"),
            ),
            "drug_labels/Ozempic.txt": "Nausea",
            "decisions/brands.csv": lines(HEADER, "wegovy [product],nausea,monitor,2000-02-01"),
            "decisions/renamed.csv": lines(
                f"{HEADER},n_both",
                "quillon,sore head,refuted,2000-01-01,2",
                "quillon,migraine,known,2000-01-02,2",
                "zorbex,gout,monitor,2000-01-01,4",
                "Coumadin,Ménière’s disease,open,2000-01-01,1",
                "zorbex [oral],vertigo,open,2000-01-01,1",
            ),
            "decisions/corrected.csv": lines(
                f"{HEADER},recorded_at",
                "zorbex,nausea,known,2000-01-01,20000101T101500.000000Z",
                "zorbex,nausea,open,2000-01-01,2000-01-01 09:30:00",
                "zorbex,cough,known,2000-01-01,2000-01-01 09:30:00",
                "zorbex,cough,open,2000-01-01,",
            ),
            "reports/routes.csv": lines(
                "report_id,drug,event", "1,warfarin,meniere's disease", "2,zorbex oral,vertigo"
            ),
            "definitions/event_names.csv": lines("name,event", "sore head,migraine"),
            "vocabularies/mdhier.asc": "1$10$20$30$Gouty arthritis$A$B$C$C$$30$Y$\n",
            "vocabularies/llt.asc": "2$Gout$1$$$$$$$Y$$\n",
            "decisions/1999.xlsx": as_workbook({"review": rows}),
            "definitions/drug_names.csv": lines("name,ingredient", "zorbex,zorbamide"),
        }
    ).dbt("run", "--select", "+signal_review", vars={"review_since": "2000-02-01"})
    assert process.returncode == 0, process.stdout[-6000:]
    assert "zorbecks with cough matches no case" in process.stdout
    assert "headache has a comment and no status" in process.stdout
    assert warehouse.rows("select count(*) from signal_review where is_new_signal") == [(0,)]
    history = """
        select drug, status, comment, n_both_at_decision, n_since_decision, is_current
        from signal_decisions where event = 'rash' order by decided_on
    """
    assert warehouse.rows(history) == [
        ("zorbamide", "open", None, 6, 3, False),
        ("zorbamide", "refuted", "Confounded", 6, 3, False),
        ("zorbamide", "validated", "=1+1", 9, 0, True),
    ]
    pair = by_pair(warehouse, "signal_review")["zorbamide", "rash"]
    assert (pair.status, pair.tier, pair.is_labelled) == ("validated", 3, False)
    groups = "select event, is_labelled from signal_review where event like '% on label'"
    assert dict(warehouse.rows(groups)) == {"all on label": True, "half on label": False}
    assert warehouse.rows(
        "select event, status from signal_decisions "
        "where file = 'decisions/corrected.csv' and is_current order by event"
    ) == [("cough", "open"), ("nausea", "known")]
    assert "disagree on zorbamide with cough" in process.stdout
    assert "disagree on zorbamide with nausea" not in process.stdout
    # By the user's merge of two terms, a new MedDRA, a brand, an accent, and a narrowed drug.
    assert warehouse.rows("""
        select drug, event, status, n_since_decision, is_current from signal_decisions
        where file = 'decisions/renamed.csv' and is_matched order by all
    """) == [
        ("quillon", "migraine", "known", 2, True),
        ("quillon", "migraine", "refuted", 2, False),
        ("warfarin", "meniere's disease", "open", 0, True),
        ("zorbamide", "gouty arthritis", "monitor", 0, True),
        ("zorbamide [oral]", "vertigo", "open", 0, True),
    ]
    # One brand's label says nothing of another brand.
    brands = "select drug, n_both, is_labelled, status from signal_review where dataset = 'brands'"
    assert sorted(warehouse.rows(brands)) == [
        ("ozempic [product]", 1, True, None),
        ("wegovy [product]", 2, None, "monitor"),
    ]


def connect_read_only(path):
    return duckdb.connect(path, read_only=True)
