"""Runs the note matcher on the project's seeds, without dbt."""

import re

import pyarrow as pa
import pyarrow.csv

from pvmart.drugs.names import DrugNames
from pvmart.notes.lexicon import build_lexicon
from pvmart.notes.mentions import MentionFinder
from warehouse import PROJECT


def seed(name):
    options = pyarrow.csv.ConvertOptions(strings_can_be_null=True)
    return pyarrow.csv.read_csv(PROJECT / "seeds" / f"{name}.csv", convert_options=options)


def text_table(names, rows):
    schema = pa.schema([(name, pa.string()) for name in names.split()])
    return pa.Table.from_pylist(rows, schema)


def make_finder(terms=()):
    supplied = text_table(
        "source term concept kind drug_class",
        [{"source": "user", "term": term, "concept": term} for term in terms],
    )
    nothing = text_table("source name substances n_rows", [])
    names = DrugNames(nothing, nothing, seed("drugs/ingredient_spellings"))
    rules = seed("notes/note_triggers"), seed("notes/bleeding_site_words")
    return MentionFinder(build_lexicon(seed("notes/note_terms"), supplied, names, *rules), *rules)


def find(finder, *texts):
    notes = pa.table(
        {"note_id": list(map(str, range(len(texts)))), "text": pa.array(texts, pa.string())}
    )
    return finder(notes).to_pylist()


def predict_negation(sentences):
    """For each row of the NegEx kit, whether the mention at its phrase is negated."""
    mentions = {}
    for mention in find(make_finder(set(sentences.phrase)), *sentences.sentence):
        mentions.setdefault(int(mention["note_id"]), []).append(mention)
    predictions = []
    for row, (phrase, sentence) in enumerate(
        zip(sentences.phrase, sentences.sentence, strict=True)
    ):
        pattern = r"\s+".join(map(re.escape, phrase.upper().split()))
        place = re.search(pattern, sentence) or re.search(pattern, sentence, re.IGNORECASE)
        predictions.append(
            bool(place)
            and any(
                m["is_negated"]
                and m["start_offset"] < place.end()
                and place.start() < m["end_offset"]
                for m in mentions.get(row, [])
            )
        )
    return predictions
