"""What the queue holds at default settings, and in what order. The notes are model-written."""

import csv
import io

import pandas as pd
import pytest
from statsmodels.stats.proportion import proportion_confint

from warehouse import lines

BLEED = "Melena for two days, on warfarin."
FILLER = "The ventilator was checked and cleaned, and its tubing was replaced. " * 3
QUEUED = {
    "treated": f"Sent in with a nosebleed today. {FILLER * 2} Takes warfarin. Nasal packing.",
    "other test": f"{FILLER} Stool is tarry. Hgb 11. UA negative. Takes warfarin.",
    "brain": "CT shows a subdural hematoma. Takes warfarin.",
    "transfused": "Hematemesis on naproxen. Hb 84 from 126, 2 units PRBC.",
    "nose": "Epistaxis on warfarin. Transfuse if Hgb <7.",
    "social history": "Melena on warfarin. SH: ex-smoker, denies drug use.",
    "doubt with care": "Possible GI bleed on warfarin. Type and screen sent. Family reassured.",
    "held": "GI bleed. Plan: hold Eliquis.",
    "ssri": "Profuse nosebleeds since sertraline was raised.",
    "cancer drug": "Gross hematuria. CLL on ibrutinib.",
    "cytotoxic": "Nose has been dripping blood for an hour. Had gemcitabine on Monday.",
    "long and shown": f"{FILLER} CT shows a hematoma. Takes warfarin.",
    "html": "<div>No fever</div><div>Melena since Tuesday</div><div>Takes warfarin</div>",
}
PASSED_OVER = {
    "afterwards": "Hemoptysis. CTPA shows PE. Heparin drip started.",
    "prophylaxis": "On warfarin, and omeprazole for GI bleed prophylaxis.",
    "consent": "On apixaban. We have discussed bleeding, infection and stroke.",
    "operative": "Takes aspirin. The abdomen was prepped and draped. Bleeding was controlled.",
    "trivial": "Bumped shin, small bruise. On aspirin.",
    "cleared": "On warfarin. Concern for ICH. CT head negative.",
    "other cause": "On Plavix. I was worried about a hematoma, but CT shows just arthritis.",
    "iron": "Black stools on iron tablets. Guaiac negative. On aspirin.",
    "only named": f"{FILLER} The technician then set the bleed. Takes warfarin.",
    "beets": "Red urine after eating beets. Dipstick negative for blood. On Xarelto.",
    "dropped": f"Sent in with a nosebleed today. {FILLER * 2} Takes warfarin.",
    "own trigger": "Zilch melena. On warfarin.",
}
PRESCRIBED = {"tablets": "Warfarin 5mg tablets", "flush": "Heparin Flush", "nsaid": "naproxen"}
PATIENTS = ["uncoded", "Y44.2", "next day", "young", "ward", "labs", *PRESCRIBED]
REVIEWED = ["unsure", "disagree", "changed", "two files"]


def as_csv(*rows):
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


FILES = {
    "ehr/patients.csv": lines(
        "patient_id,birth_year", *(f"{p},{1957 if p == 'young' else 1940}" for p in PATIENTS)
    ),
    "ehr/visits.csv": lines(
        "visit_id,patient_id,date,visit_type",
        *(f"{p},{p},2020-04-10,{'EW EMER.' if p == 'ward' else 'ED'}" for p in PATIENTS),
    ),
    "ehr/events.csv": lines(
        "patient_id,date,code,code_system",
        "Y44.2,2020-04-10,Y44.2,ICD10",
        *(f"{p},2020-04-10,K92.2,ICD10" for p in ("next day", "young", "ward")),
    ),
    "ehr/prescriptions.csv": lines(
        "patient_id,date,drug", *(f"{p},2020-03-31,{drug}" for p, drug in PRESCRIBED.items())
    ),
    "ehr/labs.csv": lines(
        "patient_id,date,test,value,unit", "labs,2020-04-10,Hb,68,g/L", "labs,2020-04-10,INR,9,"
    ),
    "notes/linked.csv": as_csv(
        ("note_id", "patient_id", "date", "text"),
        *(
            (p, p, f"2020-04-{10 + (p == 'next day')}", "Melena." if p in PRESCRIBED else BLEED)
            for p in PATIENTS
        ),
    ),
    "notes/alone.csv": as_csv(
        ("note_id", "text"), *(QUEUED | PASSED_OVER | dict.fromkeys(REVIEWED, BLEED)).items()
    ),
    "labels/1.csv": lines(
        "note_id,label,reviewer,drug,comment",
        *("unsure,Unsure,AB,warfarin,await endoscopy", "disagree,1,AB,,", "changed,1,AB,,"),
        "two files,1,,,",
        *(f"{note_id},{int(note_id == 'iron')},AB,," for note_id in (*PASSED_OVER, "flush")),
    ),
    "labels/2.csv": lines(
        "note_id,label,reviewer", "disagree,0,CD", "changed,0,ab", "two files,0,"
    ),
    "definitions/concepts.csv": lines(
        "term,concept,semantic_type", "zilch,negated,forward trigger"
    ),
}


@pytest.fixture(scope="module")
def site(new_warehouse):
    return new_warehouse(FILES).build("+review_queue", "+review_misses", "+note_features")


@pytest.fixture(scope="module")
def queue(site):
    return site.frame("from review_queue order by queue_position").set_index("note_id")


def test_the_case_is_judged_as_defined(site):
    flagged = dict(site.rows("select note_id, is_flagged from screened_notes"))
    assert {note_id for note_id in QUEUED | PASSED_OVER if flagged[note_id]} == set(QUEUED)


def test_every_note_is_screened_and_the_cohort_is_a_column(queue):
    assert queue.is_in_cohort[PATIENTS[:5]].tolist() == [False, True, False, False, True]


def test_prescriptions_count_for_the_rule_and_the_models_but_a_flush_does_not(site):
    assert site.rows(
        "select note_id, drug from note_drugs where source = 'prescription' order by 1"
    ) == [("nsaid", "naproxen"), ("tablets", "warfarin")]
    assert site.rows("from note_features where note_id = 'tablets' and feature = 'drug: warfarin'")


def test_major_bleeds_come_first_and_say_why(queue):
    assert queue.reasons[:3].to_dict() == {
        "brain": "bleeding on anticoagulant; critical site",
        "labs": "bleeding on anticoagulant; hemoglobin 6.8 g/dL; INR 9.0; gastrointestinal site",
        "transfused": "bleeding on nsaid; hemoglobin down 4.2 g/dL; transfusion; "
        "gastrointestinal site",
    }
    assert queue.is_major.sum() == 3
    assert queue.probability["nose"] > queue.probability["ssri"]


def test_unsure_and_disputed_notes_stay_in_the_queue_as_undecided(site, queue):
    assert set(queue.index[queue.review_status == "undecided"]) == set(REVIEWED) - {"changed"}
    assert queue.loc["unsure", ["reviewers", "reviewers_drugs", "comments"]].tolist() == [
        *("AB", "warfarin", "await endoscopy")
    ]
    assert site.rows("select label from screened_notes where note_id = 'changed'") == [(0,)]


def test_the_sample_of_unqueued_notes_estimates_the_misses(site):
    assert {n for (n,) in site.rows("select note_id from review_sample")} == {*PASSED_OVER, "flush"}
    misses = site.one("from review_misses")
    expected = [1, *(13 * limit for limit in proportion_confint(1, 13, method="wilson"))]
    found = [misses[f"n_missed{suffix}"] for suffix in ("", "_lower", "_upper")]
    assert found == pytest.approx(expected)


def test_forty_labels_cost_no_bleed_among_hard_notes_and_real_reports(new_warehouse, public):
    hard = pd.read_csv(public / "data/notes/hard_notes.csv").set_index("note_id")
    reports = pd.read_csv(public / "data/notes/mtsamples.csv.gz", dtype=str)
    # This reviewer rejects shorthand, which a model could learn and then apply to the rest.
    labels = (hard.label * (hard.kind != "shorthand"))[::2]
    warehouse = new_warehouse(
        {
            "notes/hard.csv": hard[["text"]].to_csv(),
            "notes/reports.csv": reports[["note_id", "text"]].to_csv(index=False),
            "labels/round1.csv": as_csv(("note_id", "label"), *labels.items()),
        }
    ).build(
        "+review_queue", vars={"note_folds": 3, "note_selection_seeds": 1, "note_forest_trees": 5}
    )
    notes = warehouse.frame("from screened_notes").set_index("note_id")
    assert warehouse.rows("from note_models where model = 'cart'")
    assert notes.is_flagged[hard.index].tolist() == (hard.label == 1).tolist()
    # A rectal bleed on warfarin, and two consents that list bleeding as a risk.
    assert notes.is_flagged[["3862", "65", "1185"]].tolist() == [True, False, False]
