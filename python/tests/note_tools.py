"""Runs the note matcher on the project's seeds, without dbt."""

import re
from zlib import crc32

import pyarrow as pa
import pyarrow.csv

from pvmart.drugs.names import DrugNames
from pvmart.notes.groups import spelt_out
from pvmart.notes.lexicon import build_lexicon
from pvmart.notes.mentions import MentionFinder
from warehouse import PROJECT


def seed(name):
    options = pyarrow.csv.ConvertOptions(strings_can_be_null=True)
    return pyarrow.csv.read_csv(PROJECT / "seeds" / f"{name}.csv", convert_options=options)


def phrases(name):
    return spelt_out(seed(f"notes/{name}"), seed("notes/note_word_groups"))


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
    rules = phrases("note_triggers"), seed("notes/bleeding_site_words")
    return MentionFinder(build_lexicon(phrases("note_terms"), supplied, names, *rules), *rules)


def find(finder, *texts):
    notes = pa.table(
        {"note_id": list(map(str, range(len(texts)))), "text": pa.array(texts, pa.string())}
    )
    return finder(notes).to_pylist()


def is_held_back(sentences):
    """The half of the ConText kit that is not read while rules are written."""
    return sentences.sentence.map(
        lambda text: crc32(" ".join(text.lower().split()).encode()) % 2 == 1
    )


def predict_context(sentences, flag="is_negated"):
    """For each row of the NegEx or ConText kit, whether the mention at its phrase has the flag."""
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
                m[flag] and m["start_offset"] < place.end() and place.start() < m["end_offset"]
                for m in mentions.get(row, [])
            )
        )
    return predictions
