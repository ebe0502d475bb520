"""Inputs that have broken other tools, in one data folder, each with its right result."""

from datetime import date

import pytest

from faers_files import CURRENT, LEGACY, Quarter, zipped

RESULTS = """
    +signals +ebgm_priors +reports +report_drugs +report_events +drug_name_map +report_funnel
    +excluded_reports +load_audit +rejected_rows +drug_groups +event_groups
""".split()  # noqa: SIM905
WARFARIN = "PS:COUMADIN:WARFARIN SODIUM"
SAME_PATIENT = {"event_dt": "20190102", "age": 61, "age_cod": "YR", "sex": "F"}
AGES = {
    (7, "DEC"): (70, "65-74 years"),
    (18, "MON"): (1.5, "28 days-23 months"),
    (27, "DY"): (27 / 365.25, "0-27 days"),
    (4, "WK"): (28 / 365.25, "28 days-23 months"),
    (400, "YR"): (None, None),
    (-1, "YR"): (None, None),
    (50, ""): (None, None),
}
DATES = {
    "2019": (date(2019, 1, 1), "year"),
    "201903": (date(2019, 3, 1), "month"),
    "20190230": (None, None),
}
COUNTRIES = {
    "NA": ("NA", "Namibia", "Africa"),
    "EU": ("EU", "Europe", "Europe"),
    "COUNTRY NOT SPECIFIED": (None, None, None),
}


def legacy_files():
    no_country = LEGACY | {"DEMO": LEGACY["DEMO"].removesuffix("$REPORTER_COUNTRY")}
    first = Quarter("04Q1", no_country).add(7, 70, events=["RASH"])
    first.add(8, "").add(9, "").add(10, 5000, drugs=["PS:OLD VERSION:"])

    later = Quarter("11Q2", LEGACY)
    later.add(20, 200, ["PS:COUMADIN:"], reporter_country="KOREA, REPUBLIC OF")
    later.add(21, 210, ["PS:JOINED A:"]).add(22, 220, ["PS:JOINED B:"])
    later.lines["DRUG"][-2:] = ["".join(later.lines["DRUG"][-2:])]
    later.add(23, 230, mfr_num="JP-$E2B")
    later.add(24, 240, ["PS:CAFÉINE D’OR:", 'SS:"5 INCH PATCH:', "SS:NEXT ROW:"])
    return {
        "faers/aers_ascii_2004q1.zip": zipped(first.files("ascii/{table}{name}.TXT")),
        "faers/aers_ascii_2011q2.zip": zipped(later.files(encoding="cp1252")),
    }


def files_of_2012q4():
    headers = CURRENT | {
        "DEMO": CURRENT["DEMO"].replace("$sex", "$gndr_cod").replace("$rept_dt", "$ rept_dt"),
        "DRUG": "\ufeffprimaryid$caseid$drug_seq$role_cod$drugname$val_vbm$lot_nbr",
        "OUTC": "primaryid$caseid$outc_code",
    }
    quarter = Quarter("12Q4", headers).add(3001, 300, ["PS:ELIQUIS:"], outcomes=["DE"], sex="M")
    return quarter.files("faers/2012q4/{table}{name}.txt")


def current_files():
    early, late = Quarter("18Q1"), Quarter("19Q1")
    early.add(50002, 5000, ["PS:NEW VERSION:"], caseversion=2, init_fda_dt="20120901")
    early.add(4001, 400, ["PS:FIRST PRINTING:"])
    late.add(4001, 400, ["PS:SECOND PRINTING:"], fda_dt="20180115")
    early.add(12311, 123, ["PS:SHARED ID A:"], caseversion=11)
    late.add(12311, 1231, ["PS:SHARED ID B:"], caseversion=1)
    for case in (601, 602, 603):
        early.add(case * 10 + 1, case)
    late.add(7001, 700, [WARFARIN, "C:WARFARIN:WARFARIN", "SS:JANTOVEN:WARFARIN"], ["Gout", "GOUT"])
    for number, (age, unit) in enumerate(AGES):
        late.add(8000 + number, 800 + number, age=age, age_cod=unit)
    for number, event_date in enumerate(DATES):
        late.add(8100 + number, 810 + number, event_dt=event_date)
    for number, country in enumerate(COUNTRIES):
        late.add(8200 + number, 820 + number, reporter_country=country, occp_cod="HP")
    late.add(8301, 830, [WARFARIN, "DN:NOT GIVEN:NOT GIVEN"]).add(8311, 831, ["DN:X:X"])
    late.add(8401, 840, ["PS:MIX:AMLODIPINE BESYLATE\\SODIUM CHLORIDE", "SS:OWN NAME:WRONG"])
    late.add(8501, 850, [f"SS:D{n}:D{n}" for n in range(171)], [f"E{n}" for n in range(200)])
    for case, country in [(901, "US"), (902, "US"), (903, ""), (904, "")]:
        late.add(case * 10 + 1, case, reporter_country=country, **SAME_PATIENT)
    deleted = {"deleted/ADR19Q1DeletedCases.txt": "601\n", "deleted/AllDeletedCases.txt": "602"}
    return {
        "faers/faers_ascii_2018q1.zip": zipped(
            early.files("ascii/{table}{name}_new.txt") | {"__MACOSX/ascii/._DEMO18Q1.txt": b"\0\5"}
        ),
        "faers/faers_ascii_2019Q1.zip": zipped(late.files() | deleted),
        **late.files("faers/unzipped/ASCII/{table}{name}.txt"),
        "faers/Deleted/DELETE21Q4.txt": " \n603\n",
    }


VAERS = {
    "vaers/1999VAERSDATA.csv": (
        "VAERS_ID,RECVDATE,AGE_YRS,SEX,SYMPTOM_TEXT,DIED,L_THREAT,HOSPITAL,X_STAY,DISABLE\r\n"
        '0001,02/03/1999,0.3,F,"fièvre,\r\n2,then ""worse""\r\n",,,Y,,\r\n'
        "2,02/04/1999,,U,none,,,,,\r\n"
    ).encode("cp1252"),
    "vaers/1999VAERSVAX.csv": "VAERS_ID,VAX_TYPE,VAX_NAME\n1,RV,ROTA (X)\n2,RV,ROTA (X)\n",
    "vaers/1999VAERSSYMPTOMS.csv": (
        "VAERS_ID,SYMPTOM1,SYMPTOM2,SYMPTOM3,SYMPTOM4,SYMPTOM5\n"
        "1,A,B,C,D,E\n1,Ménière's disease,A,,,\n2,A,,,,\n"
    ).encode("cp1252"),
}
OWN_FILES = {
    "reports/dozen.csv": "report_id,drug,event\n" + "".join(f"{n},d{n},e{n}\n" for n in range(12)),
    "reports/own.csv": (
        "report_id,drug,event,role,age,sex,country\n"
        "007,Paracetamol,Rash,suspect,40,female,Germany\n"
        "007,Entresto,Rash,concomitant,41,F,GERMANY\n"
        "7,o'brien's) drop table x,Rash,,,,\n"
    ),
    "definitions/drug_names.csv": "name,ingredient\nOwn  Name,right\n",
    "definitions/groups.csv": "group,kind,member\nMine,drug,Coumadin\nMine,event,GOUT\n",
    "vocabularies/atc.csv": "atc_code,atc_name\nB01A,Antithrombotic agents\nB01AA03,warfarin\n",
    "vocabularies/MedAscii/mdhier.asc": "1$2$3$4$Gout$Made-up HLT$HLGT$SOC$S$$4$Y$\n",
    "vocabularies/MedAscii/llt.asc": "5$Podagra$1$$$$$$$Y$$\n",
    "vocabularies/MedAscii/smq_list.asc": "20$Outer (SMQ)$1$$\n21$Inner (SMQ)$2$$\n",
    "vocabularies/MedAscii/smq_content.asc": "20$21$0$0$S$0$A$1$1$\n21$1$4$1$A$0$A$1$1$\n",
}


@pytest.fixture(scope="module")
def built(new_warehouse):
    files = legacy_files() | files_of_2012q4() | current_files() | VAERS | OWN_FILES
    return new_warehouse(files).build(*RESULTS)


def report(built, report_id, columns, dataset="faers"):
    sql = f"select {columns} from reports where dataset = ? and report_id = ?"
    [row] = built.rows(sql, dataset, str(report_id))
    return row


def drugs(built, report_id, dataset="faers"):
    sql = "select drug from report_drugs where dataset = ? and report_id = ? order by 1"
    return [drug for (drug,) in built.rows(sql, dataset, str(report_id))]


def test_a_legacy_trailing_separator_shifts_nothing(built):
    events = "select event from report_events where dataset = 'faers' and report_id = '7'"
    assert built.rows(events) == [("rash",)]


def test_2012q4_loads_like_any_quarter(built):
    assert report(built, 3001, "sex, is_fatal") == ("M", True)
    assert drugs(built, 3001) == ["apixaban"]


def test_legacy_countries_and_names_match_later_quarters(built):
    assert report(built, 7, "country") == (None,)
    assert report(built, 20, "country, continent") == ("KR", "Asia")
    assert drugs(built, 20) == ["warfarin"]
    source = "select source, n_reports from drug_name_map where name = 'coumadin' and dataset = ?"
    assert sorted(built.rows(source, "faers")) == [("faers", 1), ("prod_ai", 2)]


def test_joined_records_are_repaired_and_a_stray_separator_is_rejected(built):
    assert (drugs(built, 21), drugs(built, 22)) == (["joined a"], ["joined b"])
    assert built.rows("select * from rejected_rows") == [
        ("faers/aers_ascii_2011q2.zip/ASCII/DEMO11Q2.txt", 5, "has 25 fields, not 24")
    ]
    audit = "select rows_read, rows_loaded, rows_rejected, rows_repaired from load_audit"
    assert built.rows(f"{audit} where file like '%DEMO11Q2%'") == [(5, 4, 1, 0)]
    assert built.rows(f"{audit} where file like '%DRUG11Q2%'") == [(7, 7, 0, 2)]


def test_odd_bytes_and_a_lone_quote_cost_no_rows(built):
    assert drugs(built, 24) == ['"5 inch patch', "caféine d’or", "next row"]


def test_every_deleted_list_applies(built):
    deleted = "select case_id from excluded_reports where reason = 'deleted' order by 1"
    assert built.rows(deleted) == [("601",), ("602",), ("603",)]


def test_a_quarter_or_report_given_twice_counts_once_from_the_latest(built):
    assert built.rows("select count(*) from load_audit where status = 'superseded'") == [(7,)]
    assert drugs(built, 4001) == ["second printing"]


def test_a_case_spans_the_eras_and_keeps_its_first_date(built):
    cases = "select report_id, received_date from reports where case_id = '5000'"
    assert built.rows(cases) == [("50002", date(2004, 1, 15))]
    assert drugs(built, 50002) == ["new version"]


def test_cases_with_no_number_or_with_one_id_stay_apart(built):
    assert report(built, 8, "case_id") == report(built, 9, "case_id") == (None,)
    assert drugs(built, "12311-123") == ["shared id a"]
    assert drugs(built, "12311-1231") == ["shared id b"]


def test_repeats_on_a_report_count_once_in_the_strongest_role(built):
    assert built.rows("select drug, n_both from signals where event = 'gout'") == [("warfarin", 1)]
    assert built.rows("select role from report_drugs where report_id = '7001'") == [("PS",)]


def test_ages_dates_and_countries(built):
    for number, (age, group) in enumerate(AGES.values()):
        assert report(built, 8000 + number, "age, age_group") == (pytest.approx(age), group)
    for number, expected in enumerate(DATES.values()):
        assert report(built, 8100 + number, "event_date, event_date_precision") == expected
    for number, expected in enumerate(COUNTRIES.values()):
        assert report(built, 8200 + number, "country, country_name, continent") == expected
    assert report(built, 8200, "reporter") == ("health professional",)


def test_a_drug_that_was_not_given_does_not_count(built):
    assert built.rows("select is_counted from report_drugs where drug = 'not given'") == [(False,)]
    assert not built.rows("select * from signals where drug = 'not given'")
    reason = "select reason from excluded_reports where report_id = '8311'"
    assert built.rows(reason) == [("no counted drug",)]


def test_salts_go_and_the_users_mapping_wins(built):
    assert drugs(built, 8401) == ["amlodipine", "right", "sodium chloride"]


def test_only_complete_matches_are_duplicates(built):
    duplicates = "select report_id, duplicate_of from excluded_reports where reason = 'duplicate'"
    assert built.rows(duplicates) == [("9021", "9011")]


def test_the_funnel_ends_at_the_total(built):
    assert built.rows("select dataset, reports_left from report_funnel where step_number = 8") == (
        built.rows("select distinct dataset, n_total from signals order by 1")
    )


def test_a_huge_report_gives_each_pair_once(built):
    pairs = "select count(*), max(n_both) from signals where dataset = 'faers' and drug ~ 'd\\d+'"
    assert built.rows(pairs) == [(171 * 200, 1)]


def test_vaers_with_line_breaks_and_several_symptom_rows(built):
    columns = "received_date, is_hospitalized, age"
    assert report(built, 1, columns, "vaers") == (date(1999, 2, 3), True, 0.3)
    events = (
        "select event from report_events where dataset = 'vaers' and report_id = '1' order by 1"
    )
    assert [event for (event,) in built.rows(events)] == [*"abcde", "ménière's disease"]


def test_a_dozen_single_pairs_are_too_little_for_ebgm_alone(built):
    status = built.rows("select status from ebgm_priors where dataset = 'dozen'")
    assert status == [("too little to fit",)]
    row = built.one("select * from signals where dataset = 'dozen' and drug = 'd1'")
    # The cells are 1, 0, 0, 11, with half added to each.
    assert row["ror"] == pytest.approx(1.5 * 11.5 / 0.25)
    assert row["prr"] == pytest.approx(1.5 / 2 / (0.5 / 12))
    assert (row["has_zero_cell"], row["is_ror_signal"], row["ebgm"]) == (True, False, None)


def test_a_flat_file_keeps_ids_as_text_and_maps_names(built):
    assert report(built, "007", "age, sex, country", "own") == (None, "F", "DE")
    assert drugs(built, "007", "own") == ["acetaminophen", "sacubitril", "valsartan"]
    assert drugs(built, "7", "own") == ["o'brien's) drop table x"]


def test_groups_come_from_definitions_and_vocabularies(built):
    of_warfarin = built.rows("select level, group_name from drug_groups where drug = 'warfarin'")
    assert {("group", "mine"), ("atc3", "b01a antithrombotic agents")} <= set(of_warfarin)
    assert set(
        built.rows("select level, group_name from event_groups where event = 'podagra'")
    ) == {
        ("hlt", "made-up hlt"),
        ("hlgt", "hlgt"),
        ("soc", "soc"),
        ("smq broad", "inner (smq)"),
        ("smq broad", "outer (smq)"),
    }
