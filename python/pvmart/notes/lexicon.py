"""Joins the sources of terms into one lexicon. Where they share a term, the most trusted wins."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from pvmart.drugs.dictionary import open_dictionary
from pvmart.drugs.names import DrugNames
from pvmart.errors import InputError
from pvmart.notes.conditions import open_conditions
from pvmart.notes.mentions import MentionFinder
from pvmart.notes.tokens import normalise


class Entry(NamedTuple):
    concept: str
    # drug, bleeding or finding; `blood` for a word that needs a site; `ignored` hides others;
    # a `measure` is a finding with a number after it.
    kind: str
    drug_class: str | None = None
    bleeding_site: str | None = None


Terms = dict[str, tuple[Entry, ...]]
LEXICON = pa.schema([(name, pa.string()) for name in ("term", *Entry._fields, "source")])
# Names as prose has them: not chemical formulae, codes, or inverted as in `hematoma, subdural`.
_WRITTEN_NAME = re.compile(r"(5-)?[a-z][a-z'/ -]{3,45}((?<=[a-z]{5}) [a-z]?\d{1,2})?")
_NEGATING_WORDS = ("no ", "not ", "denies ", "without ", "history of ", "h o ", "family history ")
_MIN_UMLS_LENGTH = 3
_TEXTS = pa.schema([("note_id", pa.string()), ("text", pa.string())])
_PLAIN_BLEED = ("bleeding", "affirmed")


def build_lexicon(
    seed: pa.Table, supplied: pa.Table, names: DrugNames, triggers: pa.Table, sites: pa.Table
) -> pa.Table:
    """`supplied` holds the rows of `stg_notes__terms`: the user's concepts, and UMLS."""
    builder = _Builder(seed, names)
    supplied = supplied.filter(pc.invert(pc.ends_with(supplied["kind"].fill_null(""), " trigger")))
    umls, own = (supplied.filter(pc.field("source") == s).to_pylist() for s in ("umls", "user"))
    seed_finder = MentionFinder(_as_table({"seed": builder.seed}), triggers, sites, as_written=True)
    unhiding = partial(_without_hiding, seed_finder=seed_finder)
    # The open drug names outrank UMLS, since they give the warehouse's own ingredients.
    sources = {
        "conditions": unhiding(builder.conditions(), keep_bleeding=False),
        "umls": unhiding(builder.umls(umls), keep_bleeding=True),
        "drugs": unhiding(builder.drugs(open_dictionary()), keep_bleeding=False),
        "seed": builder.seed,
        "drug_names": builder.drugs(names.own, only_written=False),
    }
    known = {term: entries for terms in sources.values() for term, entries in terms.items()}
    return _as_table(sources | {"user": builder.own(own, known)})


class _Builder:
    def __init__(self, seed: pa.Table, names: DrugNames) -> None:
        self.names = names
        rows = seed.to_pylist()
        self.classes = {
            ingredient: row["drug_class"]
            for row in rows
            if row["kind"] == "drug"
            for ingredient in (row["concept"], *names.map(row["concept"])[0])
        }
        self.seed = _collect((row["term"], self._seed_entries(row)) for row in rows)

    def drug(self, name: str) -> tuple[Entry, ...]:
        return tuple(Entry(i, "drug", self.classes.get(i)) for i in self.names.map(name)[0])

    def drugs(self, names: Iterable[str], only_written: bool = True) -> Terms:
        wanted = filter(_WRITTEN_NAME.fullmatch, names) if only_written else names
        return _collect((name, self.drug(name)) for name in wanted)

    def conditions(self) -> Terms:
        return _collect(
            (name, (Entry(heading, "finding"),)) for name, heading in open_conditions().items()
        )

    def umls(self, rows: list[dict]) -> Terms:
        """A concept whose name the seed knows is the seed's concept, under all of its synonyms."""
        concepts = normalise([row["concept"] for row in rows])
        terms = _collect(
            (
                (row["term"], self.seed.get(concept) or self._typed(row))
                for row, concept in zip(rows, concepts, strict=True)
                if row["kind"] != "ignored"
            ),
            one_meaning=True,
        )
        return {
            term: entries
            for term, entries in terms.items()
            if len(term) >= _MIN_UMLS_LENGTH and not term.startswith(_NEGATING_WORDS)
        }

    def own(self, rows: list[dict], known: Terms) -> Terms:
        pairs = []
        spellings = (normalise([row[column] for row in rows]) for column in ("term", "concept"))
        for row, term, concept in zip(rows, *spellings, strict=True):
            if not any(map(str.isalnum, term)):
                raise InputError(f"definitions/concepts: the term {row['term']} has no word in it.")
            entries = self._typed(row)
            # A new name for a known drug or bleed, or a known bleed under a new name, stays one.
            meant, shadowed = known.get(concept, entries), known.get(term, entries)
            bleeds = [entry for entry in (*meant, *shadowed) if entry.kind == "bleeding"]
            if row["kind"] in (None, "drug") and meant[0].kind == "drug":
                entries = tuple(
                    e._replace(drug_class=row["drug_class"] or e.drug_class) for e in meant
                )
            elif row["kind"] in (None, "finding", "bleeding") and bleeds:
                entries = (bleeds[0]._replace(concept=row["concept"]),)
            pairs.append((row["term"], entries))
        return _collect(pairs)

    def _typed(self, row: dict) -> tuple[Entry, ...]:
        if row["kind"] != "drug":
            return (Entry(row["concept"], row["kind"] or "finding"),)
        entries = self.drug(" ".join(row["concept"].lower().split()))
        return tuple(e._replace(drug_class=row["drug_class"] or e.drug_class) for e in entries)

    def _seed_entries(self, row: dict) -> tuple[Entry, ...]:
        if row["kind"] == "drug":
            return self.drug(row["concept"])
        kind = "drug" if row["kind"] == "class" else row["kind"]
        return (Entry(row["concept"], kind, row["drug_class"], row["bleeding_site"]),)


def _collect(pairs: Iterable[tuple[str, tuple[Entry, ...]]], one_meaning: bool = False) -> Terms:
    listed = sorted(pairs, key=lambda pair: (pair[0], pair[1][0].concept))
    terms: Terms = {}
    for term, (_, entries) in zip(normalise([pair[0] for pair in listed]), listed, strict=True):
        term = term.strip(" .,:;?!")
        if term not in terms:
            terms[term] = entries
        elif not one_meaning:
            terms[term] = tuple({e.concept: e for e in (*entries, *terms[term])}.values())
    terms.pop("", None)
    return terms


def _without_hiding(terms: Terms, seed_finder: MentionFinder, keep_bleeding: bool) -> Terms:
    """Keep a longer term, such as `warfarin overdose`, from hiding a seed's drug or bleed.

    It is dropped, unless it names the same drug or may stand as a bleed of its own.
    """
    inside = defaultdict(list)
    for mention in seed_finder(
        pa.table({"note_id": list(terms), "text": list(terms)}, _TEXTS)
    ).to_pylist():
        inside[mention["note_id"]].append(mention)

    def kept() -> Iterator[tuple[str, tuple[Entry, ...]]]:
        for term, entries in terms.items():
            hidden = [m for m in inside.get(term, ()) if m["kind"] != "finding"]
            if all(m["concept"] in {entry.concept for entry in entries} for m in hidden) and (
                not hidden or entries[0].kind != "finding"
            ):
                yield term, entries
            elif keep_bleeding and [(m["kind"], m["context"]) for m in hidden] == [_PLAIN_BLEED]:
                site = entries[0].bleeding_site or hidden[0]["bleeding_site"]
                yield term, (Entry(entries[0].concept, "bleeding", None, site),)

    return dict(kept())


def _as_table(sources: Mapping[str, Terms]) -> pa.Table:
    """Later sources win."""
    chosen = {term: source for source, terms in sources.items() for term in terms}
    rows = [(term, *e, source) for term, source in chosen.items() for e in sources[source][term]]
    return pa.table(list(map(list, zip(*rows, strict=True))), schema=LEXICON)
