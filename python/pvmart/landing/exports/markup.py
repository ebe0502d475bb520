"""Streams the reports of an XML or JSON file, one in memory at a time."""

import codecs
import re
from collections.abc import Iterator
from typing import IO, Any

import ijson
import numpy as np
from lxml import etree

from pvmart.errors import InputError
from pvmart.landing.exports.case import Case
from pvmart.landing.exports.e2b_r2 import read_r2
from pvmart.landing.exports.e2b_r3 import NAMESPACE, read_r3
from pvmart.landing.files import InputFile

MAX_REPORT_BYTES = 64 * 2**20
# This is libxml2's own limit.
MAX_DEPTH = 256
_CHUNK_BYTES = 2**16
_R3_REPORT = f"{{{NAMESPACE}}}PORR_IN049016UV"
_NESTING = np.zeros(256, np.int8)
_NESTING[list(b"[{")], _NESTING[list(b"]}")] = 1, -1


def read_markup(file: InputFile) -> Iterator[Case] | None:
    """The file's cases if it starts as XML or JSON does, whatever its name."""
    with file.open() as stream:
        head = stream.read(_CHUNK_BYTES)
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if re.match(rb"<[?!A-Za-z]", start) or file.name.suffix in (".xml", ".sgm"):
        return _read_xml(file)
    if re.match(rb'(\[\s*)?\{\s*"', start) or file.name.suffix == ".json":
        is_download = re.search(rb'"results"\s*:\s*\[', start)
        prefix = "item" if start.startswith(b"[") else "results.item" if is_download else ""
        return _read_json(file, prefix, head.startswith(codecs.BOM_UTF8))
    return None


class _Metered:
    """A stream that refuses to give more than a report's worth until that report ends."""

    def __init__(self, label: str, stream: IO[bytes], is_json: bool = False) -> None:
        self.label, self.stream, self.is_json = label, stream, is_json
        self.n_reports = self.n_bytes = self.depth = 0

    def end_report(self) -> None:
        self.n_reports += 1
        self.n_bytes = self.depth = 0

    def read(self, size: int = _CHUNK_BYTES) -> bytes:
        chunk = self.stream.read(size)
        self.n_bytes += len(chunk)
        if self.n_bytes > MAX_REPORT_BYTES:
            raise self.fault(f"is over the limit of {MAX_REPORT_BYTES // 2**20} MiB")
        if self.is_json and chunk:
            depths = self.depth + _NESTING[np.frombuffer(chunk, np.uint8)].cumsum()
            self.depth = int(depths[-1])
            if depths.max() > MAX_DEPTH:
                raise self.fault(f"is nested deeper than the limit of {MAX_DEPTH} levels")
        return chunk

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.label}: report {self.n_reports + 1} {cause}.")


def _read_xml(file: InputFile) -> Iterator[Case]:
    with file.open() as stream:
        source = _Metered(file.label, stream)
        reports = etree.iterparse(
            source,
            tag=("{*}safetyreport", _R3_REPORT),
            resolve_entities=False,
            no_network=True,
            load_dtd=False,
            remove_comments=True,
            remove_pis=True,
        )
        try:
            for _, report in reports:
                _refuse_entities(file.label, report)
                yield read_r3(report) if report.tag == _R3_REPORT else read_r2(_as_mapping(report))
                source.end_report()
                report.clear()
                while report.getprevious() is not None:
                    del report.getparent()[0]
        except etree.XMLSyntaxError as error:
            # The library's own words can quote the file, and so a patient.
            names = [entry.type_name for entry in reports.error_log.filter_from_errors()]
            cause = (names or ["ERR_DOCUMENT_END"])[0].partition("_")[2].replace("_", " ").lower()
            if "depth" in error.msg:
                cause = f"it is nested deeper than the limit of {MAX_DEPTH} levels"
            raise InputError(
                f"{file.label} cannot be read as XML at line {error.lineno or 1}: {cause}."
            ) from None
    if not source.n_reports and etree.QName(reports.root).localname != "ichicsr":
        raise InputError(f"{file.label} is XML, but holds no E2B(R2) or E2B(R3) report.")


def _refuse_entities(label: str, report: Any) -> None:
    """An entity that is not expanded would leave a hole in a name."""
    declared = report.getroottree().docinfo.internalDTD
    if (declared is not None and declared.entities()) or any(
        True for _ in report.iter(etree.Entity)
    ):
        raise InputError(
            f"{label}: the report on line {report.sourceline} depends on XML entities, which "
            "pvmart does not expand. Export it with plain characters."
        )


def _as_mapping(element: Any) -> dict[str, list[Any]]:
    children: dict[str, list[Any]] = {}
    for child in element:
        value = _as_mapping(child) if len(child) else child.text
        children.setdefault(child.tag.rpartition("}")[2], []).append(value)
    return children


def _read_json(file: InputFile, prefix: str, has_bom: bool) -> Iterator[Case]:
    with file.open() as stream:
        stream.read(len(codecs.BOM_UTF8) if has_bom else 0)
        source = _Metered(file.label, stream, is_json=True)
        try:
            for report in ijson.items(source, prefix, multiple_values=True, use_float=True):
                if not isinstance(report, dict) or "safetyreportid" not in report:
                    raise source.fault("has no safetyreportid, so this is not openFDA's JSON")
                yield read_r2(report)
                source.end_report()
        except (ijson.JSONError, UnicodeError):
            raise source.fault("is cut short, or is not valid JSON in UTF-8") from None
