"""Labels and decisions as files, and the reactions in a label's text."""

import pytest

from benchmarks.label_accuracy import found_and_true, reported_terms, scores
from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.run import find_jobs, land
from pvmart.review.label_files import read_label, text_sections
from pvmart.review.reactions import ReactionFinder
from warehouse import Warehouse

TERMS = [
    *("diarrhoea", "rash", "pain", "abdominal pain", "pyrexia", "hepatic failure", "seizure"),
    *("alanine aminotransferase increased", "rheumatoid arthritis", "rhabdomyolysis", "pregnancy"),
]
FINDER = ReactionFinder({term: term for term in TERMS}, {"the runs": "diarrhoea"})
HEADER = "drug,event,status,decided_on,format_version\n"


def reactions(*texts):
    return {event for _, event, _ in FINDER.find(texts)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Diarrhea, fever and seizures occurred.", {"diarrhoea", "pyrexia", "seizure"}),
        ("Abdominal pain (4%)", {"abdominal pain"}),
        ("Elevations in ALT were seen.", {"alanine aminotransferase increased"}),
        ("Some had the runs.", {"diarrhoea"}),
        ("There were no cases of liver failure, but rash was common.", {"rash"}),
        ("Rhabdomyolysis has not been reported.", set()),
        ("Patients with rheumatoid arthritis developed rash.", {"rash"}),
        ("Take care in patients with a history of seizures, and in pregnancy.", set()),
        ("Store in a cool place.", set()),
    ],
)
def test_reactions_in_a_sentence(text, expected):
    assert reactions(text) == expected


def test_only_safety_sections_are_read():
    text = (
        "1 INDICATIONS AND USAGE\r\nPain\r\n6 ADVERSE REACTIONS\r\nRash\r\n"
        "6.1 Clinical Studies\r\nFever\r\n10 OVERDOSAGE\r\nSeizure\r\n"
    )
    assert reactions(*(text for _, text in text_sections(text))) == {"rash", "pyrexia"}


@pytest.mark.parametrize(
    ("name", "drug", "reaction"),
    [
        ("humira", "adalimumab", "hepatic failure"),
        ("lipitor-orig", "atorvastatin", "rhabdomyolysis"),
    ],
)
def test_fdas_samples_of_spl(public, name, drug, reaction):
    path = public / f"data/drug_labels/spl_{name}.xml.gz"
    named, sections = read_label(InputFile(path.name, path))
    assert named.lower().startswith(drug)
    assert reaction in reactions(*(text for _, text in sections))
    assert not any("INDICATIONS AND USAGE" in text[:100] for _, text in sections)


def test_f1_on_the_labels_held_back(public):
    terms = reported_terms(public / "data")
    assert scores(*found_and_true(public / "data", True, terms))[2] >= 0.82


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("decisions/a.csv", HEADER + "x,y,maybe,2024-01-31,1\n", "status"),
        ("decisions/a.csv", HEADER + "x,y,open,2024-01-31,2\n", "format_version"),
        ("decisions/a.csv", HEADER + "x,y,open,soon,1\n", "decided_on"),
        ("drug_labels/a.xml", "<document><title>", "cannot be read as XML"),
        ("drug_labels/a.xml", "<html/>", "not an SPL label"),
        ("drug_labels/a.pdf", "%PDF-1.7", "not a label"),
        ("drug_labels/a.txt", "INDICATIONS\nPain\n", "no text on warnings"),
        ("vocabularies/product_to_rxnorm.csv", "label_id,rxnorm_product_id\n", "part of OnSIDES"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, name, content, cause):
    files = {name: content, "reports/own.csv": "report_id,drug,event\n1,x,y\n"}
    data = Warehouse(tmp_path).write(files).data
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        land(find_jobs(data), tmp_path / "work", "auto")
