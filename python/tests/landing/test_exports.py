"""Regulators' exports are known by their content, and bad ones are refused."""

import json
from datetime import date

import pytest

from faers_files import zipped
from pvmart.errors import InputError
from pvmart.landing.exports import markup
from report_exports import DASHBOARD, EUDRAVIGILANCE, simulated

DRUG = "<patient><drug><medicinalproduct>{}</medicinalproduct></drug></patient>"
REPORT = {"safetyreportid": "1", "patient": {"drug": [{"medicinalproduct": "é"}]}}


def r2(content, prolog=""):
    report = f"<safetyreport><safetyreportid>1</safetyreportid>{content}</safetyreport>"
    return f"{prolog}<ichicsr>\n{report}</ichicsr>"


def test_the_dashboard(land_files):
    landed = land_files({"reports/x.csv": DASHBOARD})
    assert landed.rows("flat_reports", "drug", "role", "event", "age", "weight_kg", "fatal") == [
        ("Coumadin", "PS", "Rash", None, None, False),
        ("Coumadin", "PS", "Epistaxis", 70, 99.79, True),
        ("Zocor", "C", "Fall", 70, 99.79, True),
    ]
    assert landed.audit[0]["rows_loaded"] == 2


def test_a_line_listing(land_files):
    landed = land_files({"reports/x.csv": EUDRAVIGILANCE})
    assert landed.rows("flat_reports", "drug", "substances", "role", "dose", "event", "fatal") == [
        ("BACTRIM (ROCHE)", "SULFAMETHOXAZOLE\\TRIMETHOPRIM", "PS", "960mg", "Rash", True),
        ("WARFARIN", "WARFARIN", "C", None, "Coma (hepatic)", True),
    ]


FORMS = {
    "reports/latin.xml": r2(DRUG.format("é"), '<?xml version="1.0" encoding="ISO-8859-1"?>').encode(
        "latin-1"
    ),
    "reports/wide.txt": r2(DRUG.format("é")).encode("utf-16"),
    "reports/dtd.xml": r2(DRUG.format("&#233;"), '<!DOCTYPE ichicsr SYSTEM "absent.dtd">'),
    "reports/download.json.zip": zipped({"x.json": json.dumps({"meta": {}, "results": [REPORT]})}),
    "reports/array.json": json.dumps([REPORT]).encode("utf-8-sig"),
    "reports/lines.jsonl": json.dumps(REPORT) + "\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_forms_of_markup(land_files, name):
    assert land_files({name: FORMS[name]}).rows("flat_reports", "report_id", "drug") == [("1", "é")]


def test_an_xml_quarter_lands_in_the_tables_of_the_ascii_ones(land_files):
    report = (
        "<safetyreportversion>3</safetyreportversion><serious>1</serious>"
        "<receivedate>20230105</receivedate><receiptdate>20240210</receiptdate><patient>"
        "<patientonsetage>6</patientonsetage><patientonsetageunit>802</patientonsetageunit>"
        "<reaction><reactionmeddrapt>Rash</reactionmeddrapt></reaction>"
        "<drug><drugcharacterization>2</drugcharacterization><medicinalproduct>A</medicinalproduct>"
        "<drugadministrationroute>034</drugadministrationroute>"
        "<drugindication>Pain</drugindication></drug></patient>"
    )
    files = {"XML/1_ADR24Q1.xml": r2(report), "XML/XML_NTS.pdf": ""}
    landed = land_files({"faers/q.zip": zipped(files)})
    assert landed.rows("faers_demo", "primaryid", "caseid", "init_fda_dt", "fda_dt", "age") == [
        (13, 1, date(2023, 1, 5), date(2024, 2, 10), 0.5)
    ]
    assert landed.rows("faers_drug", "role_cod", "drugname", "route") == [
        ("C", "A", "intrapleural")
    ]
    assert landed.rows("faers_indi", "primaryid", "drug_seq", "indi_pt") == [(13, 1, "Pain")]
    assert landed.rows("faers_reac", "pt") == [("Rash",)]
    assert landed.rows("faers_outc", "outc_cod") == [("OT",)]


def test_a_legacy_xml_report_has_no_case_number(land_files, public):
    landed = land_files({"faers/2005q1/ADR05M01.SGM": public / "data/exports/faers_event.sgm"})
    assert landed.rows("faers_demo", "primaryid", "caseid", "age") == [(4562564, None, 62)]


@pytest.mark.parametrize("code", ["20053000", "C38288"])
def test_an_r3_route_is_read_from_its_code(land_files, code):
    route = f'<routeCode code="{code}"><originalText>zum Einnehmen</originalText></routeCode>'
    dosage = f"<outboundRelationship2><substanceAdministration>{route}</substanceAdministration>"
    report = simulated(1)[0]["reports/r3.xml"]
    report = report.replace("</consumable>", f"</consumable>{dosage}</outboundRelationship2>")
    rows = land_files({"reports/x.xml": report}).rows("flat_reports", "drug", "route")
    assert {route for drug, route in rows if drug} == {"oral"}


REFUSED = {
    "XML at line 2": r2(DRUG.format("Jane & Doe")),
    "cannot be read as XML": r2("")[:-5],
    "depends on XML entities": r2(DRUG.format("&a;"), '<!DOCTYPE ichicsr [<!ENTITY a "Jane">]>'),
    "deeper than the limit of 256": r2("<a>" * 300 + "</a>" * 300),
    "holds no E2B": "<html><body/></html>",
    "report 1 is nested deeper": '{"a": ' * 300,
    "report 2 is cut short": json.dumps([REPORT, REPORT])[:-9],
    "not openFDA's JSON": '{"name": "Jane"}',
    "line 2 has a reaction that is not": EUDRAVIGILANCE.replace("(2d - Recovered/Resolved - )", ""),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refused(land_files, message):
    with pytest.raises(InputError, match=rf"reports/x\.txt.*{message}") as stop:
        land_files({"reports/x.txt": REFUSED[message]})
    assert "Jane" not in str(stop.value)


def test_the_limit_is_on_a_report_and_not_on_the_file(land_files, monkeypatch):
    monkeypatch.setattr(markup, "MAX_REPORT_BYTES", 100_000)
    assert (
        land_files({"reports/x.json": json.dumps([REPORT] * 3000)}).audit[0]["rows_loaded"] == 3000
    )
    with pytest.raises(InputError, match="report 1 is over the limit"):
        land_files({"reports/x.xml": r2("<a/>" * 50_000)})


def test_fdas_examples_of_r3(land_files, public):
    landed = land_files({"reports/fda.zip": public / "data/exports/e2b_r3_fda_scenarios.zip"})
    assert [row["rows_loaded"] for row in landed.audit] == [1] * 10
    rows = landed.rows(
        "flat_reports", "dataset", "drug", "role", "event", "age", "sex", "disabling"
    )
    assert ("fda", "Drug A", "PS", "10027940", 48, "M", True) in rows
    assert ("fda", "Drug C", "C", None, 48, "M", True) in rows


def test_one_real_report_as_markup_and_as_json(land_files, public):
    columns = ("drug", "role", "event", "age", "sex", "route", "start_date", "weight_kg")
    one, other = (
        land_files({f"reports/{name}": public / "data/exports" / name}).rows(
            "flat_reports", *columns
        )
        for name in ("faers_event.sgm", "openfda_event.json")
    )
    assert one == other and one[0][:2] == ("VIOXX", "PS")
