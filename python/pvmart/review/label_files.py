"""Reads the safety sections of a label, from SPL XML or from plain text."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from lxml import etree

from pvmart.errors import InputError
from pvmart.landing.files import InputFile
from pvmart.landing.text import read_blocks

# A section's name, and its text.
Section = tuple[str, str]
MAX_LABEL_BYTES = 16 * 2**20
_BOXED, _WARNINGS, _REACTIONS = "boxed warning", "warnings and precautions", "adverse reactions"

_SPL = "{urn:hl7-org:v3}"
# By LOINC code. Older labels have warnings and general precautions apart.
_SPL_SECTIONS = {
    "34066-1": _BOXED,
    **dict.fromkeys(["43685-7", "34071-1", "34072-9"], _WARNINGS),
    "34084-4": _REACTIONS,
}
_SPL_BLOCKS = {_SPL + name for name in ("title", "paragraph", "item", "td", "th", "caption", "br")}

_HEADINGS = {
    _BOXED: r"box(ed)? warnings?",
    _WARNINGS: r"(special )?warnings( (and|&) precautions( for use)?)?|precautions",
    _REACTIONS: r"adverse (reactions|effects|events)|undesirable effects|(possible )?side effects",
    # Sections that name conditions which are not reactions.
    None: (
        r"(therapeutic )?indications?( (and|&) usage)?|uses|dosage (and|&) administration"
        r"|dosage forms (and|&) strengths|posology.*|contra-?indications|drug interactions"
        r"|interaction with other.*|use in specific populations|fertility, pregnancy.*"
        r"|drug abuse and dependence|overdos(ag)?e|description|clinical pharmacology"
        r"|pharmacological properties|nonclinical toxicology|clinical studies|references"
        r"|how supplied.*|patient counseling information|medication guide"
    ),
}
_HEADING = re.compile(
    r"^[ \t#*]*(?P<number>\d+(\.\d+)?)?\.?[ \t]*(?P<title>"
    + "|".join(_HEADINGS.values())
    + r")[ \t*]*(:|\r?$)",
    re.IGNORECASE | re.MULTILINE,
)


def read_label(file: InputFile) -> tuple[str, list[Section]]:
    """The drug that a label is of, and its sections."""
    with file.open() as stream:
        content = stream.read(MAX_LABEL_BYTES + 1)
    if len(content) > MAX_LABEL_BYTES:
        raise InputError(
            f"{file.label} is over the limit of {MAX_LABEL_BYTES >> 20} MiB for a label."
        )
    if file.name.suffix == ".xml":
        drug, sections = _read_spl(file.label, content)
    else:
        text = b"".join(read_blocks(file)).decode()
        if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
            raise InputError(f"{file.label} is not plain text. Save it as such.")
        drug, sections = PurePosixPath(file.name).stem.replace("_", " "), text_sections(text)
    if not (sections := [(name, text) for name, text in sections if text.strip()]):
        raise InputError(f"{file.label} has no text on warnings or adverse reactions.")
    return drug, sections


def text_sections(text: str) -> list[Section]:
    """Text above the first heading counts, in a section with no name."""
    sections: list[Section] = []
    name: str | None = ""
    start, last = 0, None
    for heading in _HEADING.finditer(text):
        title = heading["title"]
        kind = next(
            k for k, words in _HEADINGS.items() if re.fullmatch(words, title, re.IGNORECASE)
        )
        if name and last and not kind and _is_subheading(heading, last):
            continue
        if name is not None:
            sections.append((name, text[start : heading.start()]))
        name, start, last = kind, heading.end(), heading
    return sections if name is None else [*sections, (name, text[start:])]


def _is_subheading(heading: re.Match, above: re.Match) -> bool:
    """As `6.1 Clinical Studies` is, under `6 ADVERSE REACTIONS`."""
    if above["number"]:
        return not heading["number"] or heading["number"].startswith(f"{above['number']}.")
    return above["title"].isupper() and not heading["title"].isupper()


def _read_spl(label: str, content: bytes) -> tuple[str, list[Section]]:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        document = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{label} cannot be read as XML: {error.msg}.") from None
    # A kit names its drug first, and then such parts as a swab.
    drug = document.findtext(f".//{_SPL}genericMedicine/{_SPL}name", "").strip()
    if not drug:
        raise InputError(f"{label} is not an SPL label: it names no generic medicine.")
    return drug, list(_spl_sections(document))


def _spl_sections(parent: Any) -> Iterator[Section]:
    for element in parent:
        code = element.find(f"{_SPL}code") if element.tag == f"{_SPL}section" else None
        if code is not None and (name := _SPL_SECTIONS.get(code.get("code", ""))):
            yield name, "".join(_spl_text(element))
        else:
            yield from _spl_sections(element)


def _spl_text(element: Any) -> Iterator[str]:
    """Blocks stand apart, and a footnote's mark does not join the word before it."""
    gap = "\n\n" if element.tag in _SPL_BLOCKS else " " * (element.tag == f"{_SPL}sup")
    yield gap + re.sub(r"\s+", " ", element.text or "")
    for child in element:
        yield from _spl_text(child)
    yield gap + re.sub(r"\s+", " ", element.tail or "")
