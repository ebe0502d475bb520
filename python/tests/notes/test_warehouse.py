"""The notes models, through dbt."""

import pytest

from warehouse import lines

NOTES = "+path:models/marts/notes"
COHORT = {"note_cohort": True}
SECRET = "zebrafinch"
BLEED = f"Melena since noon. Lives with a {SECRET}. Takes Eliquis."
# Each visit's patient was born in 1940, but for `young` and `almost`.
VISITS = "icd9 icd10 added snomed gl mmol normal a1c units2 units3 platelets young almost clinic"


def umls(cui, term, preferred="P", source="MSH"):
    return f"{cui}|ENG|{preferred}|L|PF|S|Y|A||||{source}|PT|C|{term}|0|N||"


PLAIN = {
    "ehr/patients.csv": lines(
        "patient_id,birth_date",
        *(f"{name},1940-01-01" for name in VISITS.split() if name not in ("young", "almost")),
        "young,1980-01-01",
        "almost,1959-03-02",
    ),
    "ehr/visits.csv": lines(
        "visit_id,patient_id,date,visit_type",
        *(f"{v},{v},2024-03-01,{'outpatient' if v == 'clinic' else 'ED'}" for v in VISITS.split()),
    ),
    "ehr/prescriptions.csv": lines(
        "patient_id,date,drug",
        "gl,2024-02-20,Coumadin",
        "mmol,2024-02-20,warfarin",
        "added,2020-01-01,warfarin",
    ),
    "ehr/events.csv": lines(
        "patient_id,date,code,code_system",
        "icd9,2024-03-01,5789,ICD9CM",
        "icd10,2024-03-01,k92.2,ICD-10",
        "added,2024-03-01,D68.32,ICD10CM",
        "snomed,2024-03-01,431855005,SNOMED",
        "normal,2024-02-01,K92.2,ICD10",
        *(f"{name},2024-03-01,K92.2,ICD10" for name in ("young", "almost", "clinic")),
    ),
    "ehr/labs.csv": lines(
        "patient_id,date,test,value,unit",
        "gl,2024-03-01,POC Haemoglobin,80 L,grams/L",
        "mmol,2024-03-01,718-7,4.5 mmol/L,",
        "normal,2024-03-01,Hb,7.9 mmol/L,",
        "normal,2024-03-01,Hb,1.2E+01,g/dL",
        "a1c,2024-03-01,Hemoglobin A1c,6.5,%",
    ),
    "ehr/transfusions.csv": lines(
        "patient_id,date,units,product",
        "units2,2024-03-01,2,PRBC",
        "units3,2024-03-01,2,PRBC",
        "units3,2024-03-01,1,",
        "platelets,2024-03-01,4,leukoreduced platelets",
    ),
    "notes/a.csv": lines(
        "note_id,patient_id,visit_id,date,text,label",
        f"by visit,,icd9,,{BLEED},",
        f"by date,icd10,,2024-03-01,{BLEED},",
        f"other day,icd10,,2024-05-01,{BLEED},",
        f"young,young,young,,{BLEED},",
        'unlinked,,,,"Café 😀\r\nNosebleed on a blood thinner.",',
        "prescribed,gl,gl,,Hematuria. PMH: warfarin.,",
        "stopped,mmol,mmol,,Hematuria. Not on anticoagulation.,",
        "lapsed,added,added,,Hematuria.,",
        "allergic,,,,Melena. Allergies: aspirin.,",
        "empty,,,,,",
        f"huge,,,,{SECRET * 30_000},",
        f"reviewed,,,,{BLEED},0",
        "terms,,,,Zorbosis and a flerm count. Takes Thinnex. Acute glorp hemorrhage. Red drip.,",
    ),
    "notes/b.csv": lines("note_id,text", "allergic,Melena. Allergies: aspirin."),
    "labels/1.csv": lines("note_id,label,reviewed_on", "reviewed,1,2024-06-02", "unlinked,,"),
    "labels/2.csv": lines("note_id,label,reviewed_on", "reviewed,0,2024-06-01"),
    "definitions/concepts.csv": lines(
        "term,concept,semantic_type", "Thinnex,newxaban,anticoagulant", "red drip,epistaxis,"
    ),
    "vocabularies/MRCONSO.RRF": lines(
        umls("C1", "Zorb disease"),
        umls("C1", "Zorbosis", preferred="S"),
        umls("C2", "Flerm count"),
        umls("C3", "Acute glorp hemorrhage"),
        umls("C4", "Takes", source="OTHER"),
    ),
    "vocabularies/MRSTY.RRF": lines("C1|T047|B|Disease|A||", "C2|T081|A|Quantitative|A||"),
}


@pytest.fixture(scope="module")
def plain(new_warehouse):
    return new_warehouse(PLAIN).build(NOTES, "+rejected_rows", vars=COHORT)


def test_the_cohort_and_its_reasons(plain):
    assert dict(plain.rows("select visit_id, reason from bleeding_cohort")) == {
        **dict.fromkeys(["icd9", "icd10", "added"], "bleeding code"),
        **dict.fromkeys(["gl", "mmol"], "low hemoglobin"),
        "units3": "transfusion",
    }


def test_the_rule_fills_the_queue(plain):
    assert set(plain.rows("select note_id, model, drugs, bleeding_site from review_queue")) == {
        ("by visit", "rule", "apixaban", "gastrointestinal"),
        ("by date", "rule", "apixaban", "gastrointestinal"),
        ("unlinked", "rule", "anticoagulant", "epistaxis"),
        ("prescribed", "rule", "warfarin", "genitourinary"),
        ("terms", "rule", "newxaban", "epistaxis"),
    }
    row = plain.one("select * from review_queue where note_id = 'by visit'")
    assert (row["patient_id"], str(row["note_date"])) == ("icd9", "2024-03-01")
    assert row["evidence"] == "Melena since noon. … Takes Eliquis."


def test_offsets_cut_mentions_out_of_the_queued_text(plain):
    assert plain.rows(
        "select note_text[start_offset + 1:end_offset] from review_queue join note_mentions "
        "using (note_id) where note_id = 'unlinked' order by start_offset"
    ) == [("Nosebleed",), ("blood thinner",)]


def test_empty_and_repeated_notes_are_scored_once(plain):
    assert plain.rows(
        "select note_id, probability from note_predictions "
        "where note_id in ('empty', 'allergic') order by 1"
    ) == [("allergic", 0.1), ("empty", 0)]
    assert plain.rows(
        "select context from note_mentions where note_id = 'allergic' and kind = 'drug'"
    ) == [("allergy",)]


def test_umls_and_the_users_concepts_join_the_lexicon(plain):
    assert plain.rows(
        "select concept, kind from note_mentions where note_id = 'terms' order by start_offset"
    ) == [
        ("zorb disease", "finding"),
        ("newxaban", "drug"),
        ("acute glorp hemorrhage", "bleeding"),
        ("epistaxis", "bleeding"),
    ]


def test_the_latest_review_wins_and_one_class_trains_nothing(plain):
    assert plain.rows("select note_id, label from screened_notes where label is not null") == [
        ("reviewed", 1)
    ]
    assert "one class only" in plain.one("select status from note_models")["status"]


def test_events_are_counted_by_month_and_site(plain):
    assert plain.rows("select n_screened, n_suspected from bleeding_by_month") == [(5, 3), (5, 3)]
    assert plain.rows(
        "select n_suspected, n_other_bleeding from bleeding_by_site "
        "where note_set = 'unlabelled' and bleeding_site = 'genitourinary'"
    ) == [(1, 2)]


def test_an_oversized_note_is_listed_by_id_and_no_text_is_logged(plain):
    assert plain.rows("select reason from rejected_rows") == [
        ("text of note_id huge is over the limit of 200,000 characters",)
    ]
    written = [p for f in ("logs", "target") for p in (plain.root / f).rglob("*") if p.is_file()]
    assert written
    assert not [path for path in written if SECRET.encode() in path.read_bytes()]


def test_one_id_for_two_notes_is_refused_without_their_text(new_warehouse):
    warehouse = new_warehouse({"notes/a.csv": lines("note_id,text", f"7,{SECRET}", "7,other")})
    process = warehouse.dbt("run", "--select", "+int_note_texts")
    assert process.returncode
    assert "note_id 7 is on rows that differ" in process.stdout
    assert SECRET not in process.stdout


def test_unused_labels_are_reported_and_an_unknown_age_is_screened(new_warehouse):
    warehouse = new_warehouse(
        {
            "ehr/patients.csv": lines("patient_id,birth_year", "old,1940", "unknown,"),
            "ehr/prescriptions.csv": lines("patient_id,date,drug"),
            "ehr/events.csv": lines(
                "patient_id,date,code,code_system",
                *("old,2020-01-01,K92.2,ICD10", "unknown,2020-01-01,K92.2,"),
            ),
            "ehr/visits.csv": lines("visit_id,patient_id,date,visit_type", "v,old,2024-03-01,ED"),
            "notes/a.csv": lines("note_id,patient_id,text", "007,old,a", "8,old,b", "9,unknown,c"),
            "labels/a.csv": lines("note_id,label", "7,1", "8,0"),
        }
    )
    output = warehouse.dbt("run", "--select", "+int_notes", vars=COHORT).stdout
    assert "1 note id(s) in labels/ match no note" in output
    assert "1 labelled note(s) are outside the cohort" in output
    assert "2 note(s) are outside the cohort and none is in it" in output
    assert warehouse.rows("select selection from main_work.int_notes where note_id = '9'") == [
        ("age unknown",)
    ]
    assert warehouse.rows("select distinct event from main_work.core_codes") == [("K92.2",)]


def test_omop_gives_the_cohort_and_the_notes(new_warehouse):
    people = range(1, 7)
    tables = {
        "person": ["person_id,year_of_birth", *(f"{i},1940" for i in people)],
        "concept": [
            "concept_id,concept_name,vocabulary_id,concept_class_id,concept_code",
            "192671,Gastrointestinal hemorrhage,SNOMED,Disorder,74474003",
            "443614,Chronic kidney disease stage 1,SNOMED,Disorder,431855005",
            "9,Transfusion of packed red blood cells,SNOMED,Procedure,71493000",
        ],
        "drug_exposure": ["person_id,drug_concept_id,drug_exposure_start_date"],
        "visit_occurrence": [
            "visit_occurrence_id,person_id,visit_concept_id,visit_start_date",
            *(f"{i},{i},{9202 if i == 6 else 9203},2024-03-01" for i in people),
        ],
        "condition_occurrence": [
            "person_id,condition_concept_id,condition_start_date,condition_source_value",
            *("1,192671,2024-03-01,", "2,0,2024-03-01,578.9"),
            *("3,443614,2024-03-01,431855005", "6,192671,2024-03-01,"),
        ],
        "measurement": [
            "person_id,measurement_concept_id,measurement_date,value_as_number,unit_concept_id",
            "4,3000963,2024-03-01,75,8636",
        ],
        "procedure_occurrence": [
            "person_id,procedure_concept_id,procedure_date,quantity",
            "5,9,2024-03-01,3",
        ],
        "note": [
            "note_id,person_id,note_date,note_text,visit_occurrence_id",
            *(f"{i},{i},2024-03-01,{BLEED},{i}" for i in people),
        ],
    }
    omop = new_warehouse({f"omop/{name}.csv": lines(*rows) for name, rows in tables.items()})
    omop.build("+review_queue", vars=COHORT)
    assert omop.rows("select note_id from review_queue order by 1") == [
        ("1",),
        ("2",),
        ("4",),
        ("5",),
    ]


def test_demo_exported_sql_gives_the_trees_own_probabilities(demo):
    sql = demo.one("select exported_sql from note_models where model = 'cart'")["exported_sql"]
    own = demo.rows("select note_id, probability from note_predictions where model = 'cart'")
    assert len({probability for _, probability in own}) > 2
    assert dict(demo.rows(sql)) == dict(own)


def test_demo_tests_on_the_latest_patients_and_queues_both_anticoagulants(demo):
    notes = demo.frame("select * from screened_notes where split is not null")
    training, test = notes[notes.split == "train"], notes[notes.split == "test"]
    assert not set(training.patient_id) & set(test.patient_id)
    assert training.note_date.max() <= test.groupby("patient_id").note_date.max().min()
    assert {("warfarin",), ("apixaban",)} <= set(demo.rows("select drugs from review_queue"))


def test_the_default_model_on_bc5cdr(new_warehouse, public):
    notes = {"notes/abstracts.csv.gz": public / "data/notes/bc5cdr_bleeding.csv.gz"}
    light = {"note_folds": 5, "note_selection_seeds": 1, "note_forest_trees": 20}
    warehouse = new_warehouse(notes).build("+note_model_scores", vars=light)
    scores = warehouse.frame("from note_model_scores where evaluation = 'test'").set_index("model")
    [default] = scores[scores.is_default_model].itertuples()
    assert default.auroc >= 0.98
    assert default.auroc_among_bleeding >= 0.85
    assert default.auroc > scores.auroc["bag of words"]
