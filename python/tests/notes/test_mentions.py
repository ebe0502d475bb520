"""Concept matching and context, on model-written sentences and on the NegEx kit."""

import pickle

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from note_tools import find, is_held_back, make_finder, phrases, predict_context, seed, text_table
from pvmart.errors import InputError
from pvmart.notes.groups import spelt_out
from pvmart.notes.mentions import MentionFinder
from pvmart.notes.triggers import with_own_triggers


@pytest.fixture(scope="module")
def finder():
    return make_finder()


# Each text, with the context of every bleed and antithrombotic in it, in order.
CONTEXTS = {
    "Stool is negative for blood.": "negated",
    # A social history or a stray phrase says nothing of the patient's medicines.
    "Melena on warfarin. Denies drug use.": "affirmed, affirmed",
    "Melena on warfarin. No tobacco, no alcohol, no drugs.": "affirmed, affirmed",
    "Melena on warfarin.\nAlcohol / drugs: none": "affirmed, affirmed",
    "Melena on warfarin. No medication side effects.": "affirmed, affirmed",
    "Melena on warfarin. No prescriptions written.": "affirmed, affirmed",
    "On apixaban. Melena.\nFacility-Administered Medications: None": "affirmed, affirmed",
    "Apixaban 5 mg. Melena.\nLives with wife, who takes no medications.": "affirmed, affirmed",
    "Allergies: no medications.\nMelena. Warfarin held.": "affirmed, affirmed",
    "Meds: warfarin.\nTobacco: smoked 30 years. Stopped it in 2010.": "affirmed",
    # A `no` that answers something else.
    "Medication | Dose | PRN\nWarfarin | 5 mg | No": "affirmed",
    "Any recent change to warfarin dose? No.": "affirmed",
    "Any problems with your Eliquis? None.": "affirmed",
    "Has the bleeding stopped? No.": "affirmed",
    "Medications (stopped in 2019):\n- warfarin 5 mg": "historical",
    "Symptoms (denied):\n- melena\n- hematemesis": "negated, negated",
    "History (family):\n- subarachnoid hemorrhage": "other person",
    "Complications\n- GI bleed today": "affirmed",
    "Risk factors\n- warfarin": "affirmed",
    "Warfarin is listed. Takes no medications at all.": "negated",
    # A drug that turns up after the bleed, once the medicines are told.
    "Epistaxis. Anticoagulants: none. SCDs, hold heparin.": "affirmed, negated, afterwards",
    "Epistaxis. No other anticoagulants. Hold heparin.": "affirmed, negated, affirmed",
    "Hematuria.\nMeds: none\nUpdate: takes Eliquis.": "affirmed, affirmed",
    "Hematuria.\nMeds: statin\nMDM: stone, so Lovenox 40 mg.": "affirmed, afterwards",
    "Melena.\nMeds:\n" + "1. statin 10 mg daily.\n" * 20 + "2. Lovenox 40 mg": "affirmed, affirmed",
    "Hematoma. Lovenox 80 mg, last given at 6 am.": "affirmed, affirmed",
    "He is on aspirin prophylaxis.": "affirmed",
    "Guaifenesin p.r.n. for cough, and aspirin 81 mg daily.": "affirmed",
    # Lists and answers under a heading.
    "Absent:\n* hematemesis\n* melena\nMeds:\n* warfarin": "negated, negated, affirmed",
    "RULED OUT\n1. Subarachnoid hemorrhage\n2. Intracerebral bleed": "negated, negated",
    "Problems\n- Rectal bleeding, 2 days\n- AF": "affirmed",
    "Problem list (imported):\nAF\nSubdural hematoma": "historical",
    "Risks reviewed: nerve injury, bleeding, hematoma.": "hypothetical, hypothetical",
    "Watch for: [x] chest pain [x] black stools": "hypothetical",
    "Rectal bleeding?\n  No\nMelena?\n  Yes": "negated, affirmed",
    "80M | no trauma | Rx warfarin | VA poor | no red reflex | vitreous hemorrhage | INR 5": (
        "affirmed, affirmed"
    ),
    "CT of the head shows no evidence of\nintracranial\nhaemorrhage or fracture. Home.": "negated",
    "Melena: no": "negated",
    "Denies hematuria, epistaxis or melena.": "negated, negated, negated",
    "No fever, but has melena.": "affirmed",
    "GI bleed cannot be ruled out.": "affirmed",
    "No change in the hematoma.": "affirmed",
    "Allergies: aspirin.": "allergy",
    "Allergies: sulfa. Epistaxis packed in ED": "affirmed",
    "History of dementia, fell tonight and has a scalp hematoma": "affirmed",
    "Mother had a GI bleed.": "other person",
    "Return if bleeding recurs.": "hypothetical",
    "Melena: no Hematuria: yes": "negated, affirmed",
    "Melena: no\nepistaxis since noon": "negated, affirmed",
    "Denies: melena, hematuria": "negated, negated",
    "Abdomen: no bruising": "negated",
    "No fever\nMelena for two days": "affirmed",
    "CT shows no evidence of\r\nintracranial hemorrhage.": "negated",
    "No change in vision or melena.": "negated",
    "GI bleed was ruled out.": "negated",
    "ROS -ve for melena, +ve for epistaxis": "negated, affirmed",
    "Epistaxis (no trauma) and hematuria": "affirmed, affirmed",
    "Non-bloody emesis.": "negated",
    "No acute hemorrhage is present.": "negated",
    "Melena. She had a CT, which was negative for hemorrhage.": "affirmed, negated",
    "He has had no\nfever, cough or unusual\nbruising. Gout.": "negated",
    "No fever, cough or trauma\nepistaxis since noon": "affirmed",
    "Fever (+) hemoptysis (-) melena (+) rash (-).": "negated, affirmed",
    "(+) fever (-) hemoptysis (+) melena": "negated, affirmed",
    "GI _x_ nausea ___ melena\nGU ___ hematuria ___ dysuria": "negated, negated",
    "Epistaxis. Apixaban was begun ten days ago.": "affirmed, affirmed",
    "Melena. Takes aspirin and Zocor, none of which were stopped.": "affirmed, affirmed",
    "No fracture, 70 mL of frank blood aspirated from the knee.": "affirmed",
    "Melaena -\nEpistaxis +\nHaematuria -\n": "negated, affirmed, negated",
    "Epistaxis. Plan: begin apixaban 10 mg BID x7 days then 5 mg.": "affirmed, afterwards",
    "Epistaxis. TTO: naproxen 250 mg tds for 3 days.": "affirmed, afterwards",
    "Epistaxis. She has had no warfarin for 3 days.": "affirmed, affirmed",
    "Not on anticoagulants. SAH. TEDS; dalteparin.": "negated, affirmed, afterwards",
    "Hematuria.\nCurrent outpatient prescriptions:\ndabigatran 150 mg": "affirmed, affirmed",
    "Denies fever; melena; gum bleeding.": "negated, negated",
    "Denies fever; cough; has melena.": "affirmed",
    "Never had nosebleeds before sertraline was raised.": "negated, affirmed",
    "PATIENT DENIES\n- Nosebleed\n- Melena\n\nEXAM\n- Hematuria": "negated, negated, affirmed",
    "SEEK CARE FOR\n- Fever\n- Melena": "hypothetical",
    "<h2>Get Help If</h2><ul><li>You faint</li><li>You have melena</li></ul>": "hypothetical",
    "Told to come back with\n[Y] Rigors\n[Y] Melena": "hypothetical",
    "Risks discussed for laparoscopy\n- Infection\n- Bleeding": "hypothetical",
    "When to return? Fever, melena.\nDiagnosis? Epistaxis.": "hypothetical, affirmed",
    "Gout. He has never used any\nibuprofen, and has had\nno travel.": "negated",
    "no chest pain or sob today\nmelena x2.": "affirmed",
    "Warfarin or other DOAC ...... Yes ☐  No ☒": "negated, negated",
    "Bloating ⊕, haematemesis ⊖, melaena ⊖\nCT: bleed ∅, mass ∅": "negated, negated, negated",
    "Subdural, contusion and fracture were the concerns and have been excluded.": "negated",
    "Epistaxis resolved with pressure.": "resolved",
    "The epistaxis has not resolved.": "affirmed",
    "No bleeding on warfarin.": "negated, affirmed",
    "She is not on warfarin.": "negated",
    "Started Eliquis 3 months ago.": "affirmed",
    "History of GI bleed, presents with epistaxis.": "historical, affirmed",
    "History of atrial fibrillation on Coumadin.": "affirmed",
    "A two-day history of melena.": "affirmed",
    "GI bleed in 2015.": "historical",
    "PMH:\n1. Gout.\n2. Subdural hematoma.\nHPI: melena": "historical, affirmed",
    "ALLERGIES\naspirin\nMEDICATIONS\nwarfarin": "allergy, affirmed",
    "Allergies: NKDA. Warfarin 5 mg.": "affirmed",
    "Allergic to aspirin, takes Plavix.": "allergy, affirmed",
    "His wife has noticed blood in his stool.": "affirmed",
    "Risks include, but are not limited to, bleeding.": "hypothetical",
    "No LOC, large hematoma to forehead.": "affirmed",
    "No mass, large hemorrhage or shift.": "negated",
    "No mass effect from the subdural hematoma.": "affirmed",
    "Never had bleeding like this.": "affirmed",
    "Denies missing any doses of Eliquis.": "affirmed",
    "Has not taken her warfarin today.": "affirmed",
    "Hx of DVT, sent from her nursing home for rectal bleeding.": "affirmed",
    "S/p fall with scalp hematoma.": "affirmed",
    "3/7 hx of melaena": "affirmed",
    "PMH: gout. CT shows subdural hematoma.": "affirmed",
    "Per wife: melena": "affirmed",
    "Avoid NSAIDs, continue apixaban.": "hypothetical, affirmed",
    "Return to ED for any black stools.": "hypothetical",
    "HAS-BLED 3. She has bled 3 times.": "affirmed",
    "History of AF on warfarin referred with melaena": "affirmed, affirmed",
    "Did not seek care for the hematuria until today": "affirmed",
    # Forms, lists and markup.
    "[x] Melaena [ ] Haematemesis": "affirmed, negated",
    "Melena ☐ Epistaxis ☒": "negated, affirmed",
    "Warfarin: [ ] yes [x] no": "negated",
    "Antiplatelet: YES [x] NO [ ] - prasugrel": "affirmed, affirmed",
    "Epistaxis _x_  Melena ___": "affirmed, negated",
    "Melena ___ days ago started": "affirmed",
    "Nausea+ fever- melena- epistaxis+ today": "negated, affirmed",
    "Melena- three days now": "affirmed",
    "Medication on arrival\n• Tinzaparin": "affirmed",
    "Considered and excluded\n- Embolism\n- Haemothorax": "negated",
    "Come back straight away for\n- Fever\n- Black stools": "hypothetical",
    "Come back if he develops\nswelling, or\nbleeding": "hypothetical",
    "On warfarin? N. Any blood in the stool or urine? Y": "negated, affirmed",
    "Melena      No\nEpistaxis   Yes": "negated, affirmed",
    "+epistaxis -melena °haematuria": "affirmed, negated, negated",
    "Meds:\n-warfarin\n-aspirin": "affirmed, affirmed",
    "Denies:\n- fever\n- melena\nDx: epistaxis": "negated, affirmed",
    "Return if you have:\n1. black stools\n2. nosebleeds": "hypothetical, hypothetical",
    "CC: melena Anticoagulants: no": "affirmed, negated",
    "<div>No fever</div><div>Melena</div>": "affirmed",
    "<table><tr><td>Melena</td><td>No</td></tr></table>": "negated",
    "<p>He doesn&#39;t have melena.</p><style>bleed</style>": "negated",
    "ROS: Patient denies any melena. Anticoagulants: not on any.": "negated, negated",
    "GI: + nausea, - melena. Fever +, hematuria -.": "negated, negated",
    "[Y] melena [N] hematemesis": "affirmed, negated",
    "Anticoagulant: [ ] warfarin [ ] DOAC": "negated, negated, negated",
    "Melena / epistaxis: no / yes": "negated, affirmed",
    "Nurse: Any bleeding?\nPatient: Not that I have seen.": "negated",
    '{"meds": ["aspirin"], "allergies": [], "melena": false}': "affirmed, negated",
    "Has haemat-\nemesis": "affirmed",
    # Dictation.
    "she denies fever period melena since monday period she takes eloquence for a fib": (
        "affirmed, affirmed"
    ),
    "no chest pain or cough there is hematuria since the weekend and he takes pressa grill": (
        "affirmed, affirmed"
    ),
    # Other people, advice and the past.
    "She cares for her husband, who needs Clexane.": "other person",
    "His daughter reports that her father has melena.": "affirmed",
    "Notify MD for hematuria or melena.": "hypothetical, hypothetical",
    "The leaflet lists bleeding. She takes warfarin.": "hypothetical, affirmed",
    "It bled heavily at the time.": "historical",
    "I was concerned about a subdural. CT excluded this.": "negated",
    # When a drug was taken.
    "The chart lists Plavix. It was discontinued three years ago.": "historical",
    "The chart lists Plavix. It was stopped yesterday.": "affirmed",
    "Meds: warfarin. Wife says warfarin was stopped in 2019.": "historical, historical",
    "Was on warfarin for a DVT. Not on anticoagulants.": "historical, negated",
    "Apixaban was mentioned. Takes only amlodipine.": "negated",
    "On apixaban. Takes only half a tablet.": "affirmed",
    "Uses ibuprofen. No regular medications.": "affirmed",
    "Melena began a week after starting edoxaban.": "affirmed, affirmed",
    "GI bleed. Has not taken apixaban for 2 days.": "affirmed, affirmed",
    "GI bleed. Warfarin was stopped 2 years ago.": "affirmed, historical",
    "GI bleed. She stopped warfarin 2 years ago.": "affirmed, historical",
    "Hemoptysis. He was started on heparin.": "affirmed, afterwards",
    "Hemoptysis. Heparin drip started.": "affirmed, afterwards",
    "Started heparin. Later had hemoptysis.": "affirmed, affirmed",
    "Prepped and draped. Bleeding was controlled.": "operative",
    # Kinds of error that were found among emergency reports.
    "She does not have a history of being on anticoagulants.": "negated",
    "He is on Coumadin because he had a cardioversion two months ago.": "affirmed",
    "Gross hematuria as previously mentioned.": "affirmed",
    "Given his history of recent GI bleeding.": "affirmed",
    "A bleeding site was not identified.": "affirmed",
    "Guaiac was trace positive.": "affirmed",
    "Blood draining from the right ear.": "affirmed",
    "He should be placed on Lovenox.": "hypothetical",
    "Avoid NSAIDs. CT to exclude a bleed: normal.": "hypothetical, hypothetical",
    "A Persantine Myoview was normal.": "",
    "Blood pressure 120/80. Blood and urine cultures were sent. Heparin flush.": "",
}


@pytest.mark.parametrize("text", CONTEXTS)
def test_context(finder, text):
    mentions = [m for m in find(finder, text) if m["kind"] == "bleeding" or m["drug_class"]]
    assert ", ".join(mention["context"] for mention in mentions) == CONTEXTS[text]


def test_the_deciding_trigger_is_named(finder):
    mentions = find(finder, "Denies melena. Mother had epistaxis. Hematuria.")
    assert [m["trigger"] for m in mentions] == ["denies", "mother had", None]
    assert [m["is_negated"] for m in mentions] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "concepts"),
    [
        ("ASA 81 mg daily", ["aspirin"]),
        ("ASA class III", []),
        ("5-ASA", ["mesalamine"]),
        ("Aggrenox", ["aspirin", "dipyridamole"]),
        ("upper  GI-bleed", ["gastrointestinal hemorrhage"]),
        ("nasal basalt", []),
        ("Troponin I and carbon dioxide", []),
        ("heamaturia on rivaroxiban", ["hematuria", "rivaroxaban"]),
        ("aspiring, breeding, hemithorax, Helena", []),
        ("blakc stool on pradxa and warfarin5mg", ["melena", "dabigatran", "warfarin"]),
        ("n0se bleed", ["epistaxis"]),
        ("Urine is the colour of cherry juice. A cherry angioma.", ["red urine"]),
        ("dorsalis pedis, perianal, chem panel, chemosis", []),
        ("Tylenol for a heart attack", ["acetaminophen", "myocardial infarction"]),
        ("MELÆNA or melaéna", ["melena", "melena"]),
    ],
)
def test_concepts(finder, text, concepts):
    assert [mention["concept"] for mention in find(finder, text)] == concepts


def test_a_site_comes_from_the_words_around_a_bleed(finder):
    mentions = find(finder, "Bleeding from the left nostril.", "Urine has blood.", "Bleeding.")
    assert [m["bleeding_site"] for m in mentions] == ["epistaxis", "genitourinary", None]


@given(st.text(st.sampled_from("éİß😀\r\n\t\x00\x01 .,:(?x́ﬁ") | st.characters(codec="utf-8")))
def test_offsets_cut_the_mention_out_of_the_original_text(finder, prefix):
    text = f"{prefix} Melæ 😀 Épistaxis\r\n"
    mention = find(finder, prefix, text)[-1]
    assert text[mention["start_offset"] : mention["end_offset"]] == "Épistaxis"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<p>No fever&nbsp;</p>\n<p>A <b>GI&nbsp;bleed</b></p>", "GI&nbsp;bleed"),
        ("<br>[ ] fever [x] epistaxsis", "epistaxsis"),
        ("Fever?   N. -melena", "melena"),
    ],
)
def test_offsets_survive_rewriting(finder, text, words):
    mention = find(finder, text)[-1]
    assert text[mention["start_offset"] : mention["end_offset"]] == words


PIECES = [*"<>&#;:?-+[]()x☐ \n\t.,0", "<p>", "</p>", "<li>", "<![", "no", "melena", "Hb 7", "PMH"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_mix_of_markup_and_forms_keeps_mentions_in_their_sentences(finder, text):
    for m in find(finder, text):
        assert 0 <= m["sentence_start"] <= m["start_offset"] < m["end_offset"]
        assert m["end_offset"] <= m["sentence_end"] <= len(text)


@pytest.mark.parametrize(
    ("text", "value", "fall"),
    [
        ("Hgb 7.1, Plt 200", 7.1, None),
        ("Hb 84 from 126", 8.4, 4.2),
        ("hemoglobin dropped from 12.4 to 9", 9, 3.4),
        ("Hb 9.8 (baseline 10)", 9.8, 0.2),
        ("hemoglobin came back at seven point six", 7.6, None),
        ("Hb was 14.1 at discharge and is 10.3 now", 10.3, 3.8),
        ("Hb 10.2, down 3.5 g", 10.2, 3.5),
        ("Hb 9 and 2 units are running", 9, None),
        ("Hb fell by 3", None, 3),
        ("Hb 5 mmol/L", 8.05, None),
        ("INR >10", 10, None),
        ("BP 84/50", 84, None),
        ("BP 85/52", 85, None),
        ("Hb in 6 hours", None, None),
        ("Hb at 6:30", None, None),
        ("Hb in 2/52", None, None),
        ("INR in 30 mins", None, None),
        ("Hb 7.2 H", 7.2, None),
        ("Hb pending, 2 lines in", None, None),
    ],
)
def test_numbers_are_read(finder, text, value, fall):
    mention = find(finder, text)[0]
    assert (mention["value"], mention["fall"]) == pytest.approx((value, fall), abs=0.011)


def test_a_group_stands_for_each_of_its_words():
    groups = [{"word_group": "kin", "word": word} for word in ("aunt", "{step?} son")]
    groups = text_table("word_group word", [*groups, {"word_group": "step", "word": "step"}])
    spelt = spelt_out(text_table("phrase", [{"phrase": "{kin} had"}]), groups)
    assert spelt["phrase"].to_pylist() == ["aunt had", "son had", "step son had"]


def test_a_site_adds_its_own_triggers(finder):
    def own(context):
        row = {"term": "zilch", "concept": context, "kind": "forward trigger"}
        return with_own_triggers(phrases("note_triggers"), text_table("term concept kind", [row]))

    taught = MentionFinder(finder.terms.rows, own("Negated"), seed("notes/bleeding_site_words"))
    assert [find(f, "Zilch melena")[0]["context"] for f in (finder, taught)] == [
        "affirmed",
        "negated",
    ]
    with pytest.raises(InputError, match=r"definitions/concepts.*zilch"):
        own("denied")


@pytest.mark.parametrize(
    ("flag", "label", "least"),
    [("is_historical", "Historical", 0.6), ("is_hypothetical", "Not particular", 0.5)],
)
def test_time_on_the_held_back_half_of_the_context_kit(public, flag, label, least):
    sentences = pd.read_csv(public / "data/notes/context_sentences.csv")
    sentences = sentences[is_held_back(sentences)]
    assert f1_score(sentences.temporality == label, predict_context(sentences, flag)) >= least


def test_a_finder_can_be_sent_to_another_process(finder):
    text = "Epistaxsis on warfrin."
    assert find(pickle.loads(pickle.dumps(finder)), text) == find(finder, text) != []


def test_notes_do_not_affect_each_other(finder):
    texts = [*CONTEXTS, "", None, "denies", "melena", "Allergies:", "aspirin", "(", "no"]
    alone = [m | {"note_id": str(i)} for i, text in enumerate(texts) for m in find(finder, text)]
    assert find(finder, *texts) == alone


def test_negation_on_the_negex_kit(public):
    sentences = pd.read_csv(public / "data/notes/negex_sentences.csv")
    assert f1_score(sentences.negation == "Negated", predict_context(sentences)) >= 0.975


def test_a_sites_own_term_is_found_inside_an_all_clear():
    found = find(make_finder(["free fluid"]), "No free fluid.")
    assert {m["concept"]: m["context"] for m in found} == {
        "normal scan": "affirmed",
        "free fluid": "negated",
    }


def test_everyday_words_in_dictation_are_not_heard_as_drugs(finder):
    text = (
        "she is seen today with sudden back pain and the nurse says pulses are present in both feet"
    )
    assert [m["concept"] for m in find(finder, text) if m["drug_class"]] == []
