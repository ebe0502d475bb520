"""Products, routes, renamed terms and supplied vocabularies, in one small warehouse."""

import duckdb
import pytest

from warehouse import lines

REPORTS = [
    *[("Jakafi", "Anaemia", "")] * 6,
    *[("Opzelura", "Pruritus", "Cutaneous")] * 3,
    *[("Diclofenac 1% gel", "Rash", "")] * 2,
    ("Ibuprofen", "Rash", "Topical"),
    *[("Diclofenac 50mg tablets", "Melaena", "Unknown")] * 4,
    *[("Cubicin", "Creatine kinase increased", "")] * 4,
    *[("Cubicin", "Blood creatine phosphokinase increased", "")] * 4,
    *[
        ("aspirin", term, "")
        for term in ("Crohn's disease", "Crohn\u2019s disease", "CROHN^S DISEASE")
    ],
    *[("aspirin", term, "") for term in ("Guillain-Barre syndrome", "Guillain-Barré syndrome")],
    *[("aspirin", "Ménière's disease", ""), ("aspirin", "Tummy ache", "")],
    *[(name, "Nausea", "") for name in ("Varivax", "Aaaone", "Bbbtwo", "Cccthree", "Dddfour")],
    *[(name, "Nausea", "") for name in ("Eeefive", "Fffsix", "Gggseven")],
    *[("Mystery tonic", "Nausea", "")] * 6,
]
VAERS_DATA = (
    "VAERS_ID,RECVDATE,STATE,AGE_YRS,CAGE_YR,CAGE_MO,SEX,DIED,L_THREAT,HOSPITAL,X_STAY,DISABLE,"
    "VAX_DATE,ONSET_DATE"
)
FILES = {
    "reports/reports.csv": lines(
        "report_id,drug,event,route", *(f"{i},{','.join(row)}" for i, row in enumerate(REPORTS))
    ),
    "reports/europe.csv": lines(
        "report_id,drug,event,route,indication",
        "1,Budesonide,Fall,Oral use,CROHN^S DISEASE",
        "2,Budesonide,Fall,Ocular use,Tummy ache",
        "3,Budesonide,Fall,,Meniere's disease",
        "4,Budesonide,Fall,,Asthma",
        "4,Allopurinol,Fall,,Gout",
    ),
    "reports/roles.csv": lines(
        "report_id,drug,event,route,role", "1,Minoxidil,Fall,Oral,PS", "1,Minoxidil,Fall,Topical,C"
    ),
    "vaers/2006VAERSDATA.csv": lines(VAERS_DATA, *(f"{i},01/09/2006{',' * 12}" for i in (1, 2))),
    "vaers/2006VAERSVAX.csv": lines(
        "VAERS_ID,VAX_TYPE,VAX_MANU,VAX_NAME",
        "1,VARCEL,MERCK,VARICELLA (VARIVAX)",
        "2,ANTH,EMERGENT,ANTHRAX (BIOTHRAX)",
    ),
    "vaers/2006VAERSSYMPTOMS.csv": lines(
        "VAERS_ID,SYMPTOM1,SYMPTOM2,SYMPTOM3,SYMPTOM4,SYMPTOM5", "1,Rash,,,,", "2,Rash,,,,"
    ),
    "definitions/event_names.csv": lines("name,event", "tummy ache,Abdominal pain"),
    "definitions/groups.csv": lines(
        "group,kind,member",
        "muscle,event,Blood creatine phosphokinase increased",
        "ears,event,Meniere's disease",
    ),
    "definitions/watchlist.csv": lines(
        "drug,event,product,route",
        "Opzelura,anaemia,,",
        "ruxolitinib,pruritus,Opzelura,",
        "ruxolitinib,,Jakafi,",
        "Voltaren,rash,,Topical",
    ),
    "definitions/studies.yml": lines(
        "cream:", "  dataset: reports", "  subset:", "    drug: ['opzelura [product]']"
    ),
    "vocabularies/llt.asc": lines(
        "1$Creatine kinase increased$1$$$$$$$Y$$",
        "9$Blood creatine phosphokinase increased$1$$$$$$$Y$$",
    ),
    "vocabularies/mdhier.asc": "1$2$3$4$Creatine kinase increased$A$B$C$T$$4$Y$\n",
    "vocabularies/ndc.txt": lines(
        "PROPRIETARYNAME\tSUBSTANCENAME\tPHARM_CLASSES",
        "Aaaone\tBIVALIRUDIN\tAnti-coagulant [EPC], Inhibitors [MoA], Hirudin, Direct [EPC]",
    ),
    "vocabularies/canada.csv": lines(
        "drug_code,brand,ingredient", "1,BBBTWO,CODEINE", "1,BBBTWO,CAFFEINE"
    ),
    "vocabularies/bnf.csv": lines(
        "BNF Chemical Substance,BNF Product,BNF Presentation", "Pethidine Hydrochloride,Cccthree,x"
    ),
    "vocabularies/diana.csv": lines(
        "drugname;Substance", 'dddfour;"abacavir;lamivudine"', "mystery tonic;NA"
    ),
    "vocabularies/aurum.txt": lines(
        "ProdCodeId\tTerm from EMIS\tProductName\tDrugSubstanceName",
        "1\tx\tEeefive 5mg tablets\tAmiloride hydrochloride/ Furosemide",
    ),
    "vocabularies/RXNCONSO.RRF": "1|ENG||||||1||||RXNORM|SBDC|1|digoxin 1 MG / aspirin 2 MG "
    "[Fffsix]||N||\n",
    "vocabularies/UNII_Names.txt": lines(
        "Name\tTYPE\tUNII\tDisplay Name", "GGGSEVEN\tbn\tX\tWARFARIN SODIUM"
    ),
    "vocabularies/shopping.csv": lines("item,price", "tea,1"),
}


@pytest.fixture(scope="module")
def built(new_warehouse):
    warehouse = new_warehouse(FILES)
    warehouse.log = warehouse.pvmart("build")
    return warehouse


def n_cases(built, drug, event):
    return built.rows("select dataset, count(*) from pair_cases(?, ?) group by all", drug, event)


def warning(built, kind, subject):
    query = "select message from build_warnings where kind = ? and subject = ?"
    return built.one(query, kind, subject)["message"]


def test_any_table_of_products_is_known_by_its_columns(built):
    assert dict(
        built.rows(
            "select name, string_agg(ingredient, '+' order by ingredient) from drug_name_map "
            "where regexp_matches(name, '^(aaa|bbb|ccc|ddd|eee|fff|ggg)') group by name"
        )
    ) == {
        "aaaone": "bivalirudin",
        "bbbtwo": "caffeine+codeine",
        "cccthree": "meperidine",
        "dddfour": "abacavir+lamivudine",
        "eeefive": "amiloride+furosemide",
        "fffsix": "aspirin+digoxin",
        "gggseven": "warfarin",
    }


def test_fda_classes_are_groups(built):
    assert built.rows(
        "select group_name, drug from drug_groups where level = 'epc' order by 1"
    ) == [
        ("anti-coagulant", "bivalirudin"),
        ("hirudin, direct", "bivalirudin"),
    ]


def test_a_route_has_the_role_of_its_own_row(built):
    assert built.rows(
        "select route, is_counted from main_work.core_case_products join main_work.core_cases "
        "using (report_key) where dataset = 'roles' order by route"
    ) == [("oral", True), ("topical", False)]


def test_report_drugs_has_the_product_and_route(built):
    assert built.rows(
        "select drug, product, route, count(*) from report_drugs "
        "where drug in ('ruxolitinib', 'diclofenac') group by all order by all"
    ) == [
        ("diclofenac", None, "oral", 4),
        ("diclofenac", None, "topical", 2),
        ("ruxolitinib", "jakafi", None, 6),
        ("ruxolitinib", "opzelura", "topical", 3),
    ]


@pytest.mark.parametrize(
    ("drug", "event", "n"),
    [
        ("Opzelura", "anaemia", 6),
        ("Opzelura [product]", "anaemia", 0),
        ("Opzelura [product] [topical]", "pruritus", 3),
        ("diclofenac [topical]", "melaena", 0),
        ("Voltaren [oral]", "melaena", 4),
        ("budesonide [oral]", "fall", 1),
        ("budesonide [ophthalmic]", "fall", 1),
        ("nsaids [topical]", "rash", 3),
        ("daptomycin", "Blood creatine phosphokinase increased", 8),
        ("daptomycin", "muscle", 8),
        ("aspirin", "Crohn\u2019s disease", 3),
        ("aspirin", "Guillain-Barré syndrome", 2),
        ("aspirin", "Meniere's disease", 1),
        ("aspirin", "ears", 1),
        ("aspirin", "tummy ache", 1),
    ],
)
def test_a_typed_pair_finds_its_reports(built, drug, event, n):
    assert sum(count for _, count in n_cases(built, drug, event)) == n


def test_a_term_is_one_event(built):
    assert built.rows(
        "select event, n_both from signals where drug in ('aspirin', 'daptomycin') "
        "and event != 'nausea' order by 1"
    ) == [
        ("abdominal pain", 1),
        ("creatine kinase increased", 8),
        ("crohn's disease", 3),
        ("guillain-barre syndrome", 2),
        ("ménière's disease", 1),
    ]


def test_an_indication_is_its_own_drugs_and_is_named_as_an_event_is(built):
    sql = "select indication from report_drug_uses where drug = 'budesonide' order by report_id"
    expected = ["crohn's disease", "abdominal pain", "ménière's disease", "asthma"]
    assert [name for (name,) in built.rows(sql)] == expected


def test_the_watchlist_narrows_and_says_when_it_does_not(built):
    assert built.rows("select drug, event from watchlist order by all") == [
        ("diclofenac [topical]", "rash"),
        ("jakafi [product]", "anaemia"),
        ("opzelura [product]", "pruritus"),
        ("ruxolitinib", "anaemia"),
    ]
    assert "for all of ruxolitinib" in warning(built, "watched brand", "definitions/watchlist")


def test_a_study_takes_a_product(built):
    assert built.rows("select count(*) from study_reports where comparator is null") == [(3,)]


@pytest.mark.parametrize("typed", ["Varivax", "BioThrax", "anthrax vaccine"])
def test_a_vaccine_is_found_by_its_brand(built, typed):
    assert n_cases(built, typed, "rash") == [("vaers", 1)]


def test_a_hint_prefers_a_name_that_contains_what_was_typed(built):
    with pytest.raises(duckdb.Error, match="nearest are: mystery tonic"):
        n_cases(built, "tonic", "nausea")


def test_the_build_says_what_it_could_not_map(built):
    # Of 45 reports, 6 are of the tonic and 8 have a term of this MedDRA.
    assert "13% of the drug rows" in warning(built, "drug names", "reports")
    assert "mystery tonic" in warning(built, "drug names", "reports")
    assert "82% of the reports in reports (37)" in warning(built, "meddra", "reports")
    assert "87% of the drug rows in reports are mapped" in built.log
