"""Ways of matching the files in a folder to their layouts."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from pvmart.errors import InputError
from pvmart.landing.files import MARKUP_SUFFIXES, TABLE_SUFFIXES, InputFile
from pvmart.landing.layout import Job, Layout, fold

_DOCUMENT_SUFFIXES = (".example", ".md", ".pdf", ".doc", ".docx", ".html", ".dtd", ".xsd")
_NOTICE = re.compile(r"(read_?me|licen[sc]es?)([-_. ].*)?")
# What Spark and Hadoop leave beside the parts of a table.
_MARKER = re.compile(r"_(success|metadata|common_metadata|(started|committed)_\d+)")
_PART_NUMBER = re.compile(r"[-_. ]*(part)?[-_. ]*\d[-\dq_. ]*$")
_DATA_SUFFIXES = (*TABLE_SUFFIXES, *MARKUP_SUFFIXES, ".xls", ".xlsm", ".ods", ".sas7bdat", ".7z")


@dataclass(frozen=True)
class Source:
    """One entry of the data folder."""

    layouts: Sequence[Layout]
    # Gives a job for each file, or refuses the folder.
    plan: Callable[[list[InputFile]], list[Job]]
    holds_data: bool = True
    # Entries that may not hold data beside this one.
    rivals: Sequence[str] = ()
    # A pattern for the names of files that come with the data, and that pvmart has no use for.
    unused: str | None = None


def is_document(file: InputFile) -> bool:
    is_notice = file.name.suffix in ("", ".txt", ".rst") and _NOTICE.fullmatch(file.name.stem)
    is_marker = _MARKER.fullmatch(file.name.name)
    return bool(file.name.suffix in _DOCUMENT_SUFFIXES or is_notice or is_marker)


def refuse_unread_data(source: Source, jobs: Sequence[Job]) -> None:
    """A data file that is passed over would leave its patients out of every result."""
    unread = [
        job.file.label
        for job in jobs
        if source.holds_data
        and (job.layout, job.status) == (None, "ignored")
        and job.file.name.suffix in _DATA_SUFFIXES
        and not is_document(job.file)
        and not any(
            source.unused and re.fullmatch(source.unused, name)
            for name in (job.file.name.stem, *job.file.label.lower().split("/")[1:-1])
        )
    ]
    if unread:
        raise InputError(
            f"pvmart does not know what to read from {', '.join(unread[:10])}. Name each file "
            "after its table, or give it `ignore: true` in definitions/files.yml."
        )


def require_table_format(file: InputFile) -> None:
    if file.name.suffix not in TABLE_SUFFIXES:
        raise InputError(f"{file.label} is not a table. Save it as CSV, TSV, Parquet or xlsx.")


def refuse_twins(files: Sequence[InputFile], allow_parts: bool = False) -> None:
    """Refuse `x.csv` beside `x.xlsx`: one is likely an old copy, and there is no telling which.

    Parts may share a name if their folders are side by side, as in `2023/x.csv` and `2024/x.csv`.
    """
    seen: dict[str, dict[PurePosixPath, InputFile]] = defaultdict(dict)
    for file in sorted(files, key=lambda file: file.label.count("/")):
        folder = PurePosixPath(file.label.lower().replace(".zip/", "/")).parent
        namesakes = seen[file.name.stem]
        for place in [folder, *folder.parents] if allow_parts else namesakes:
            if twin := namesakes.get(place):
                raise InputError(f"{twin.label} and {file.label} are the same table. Keep one.")
        namesakes[folder] = file


def plan_named_tables(
    files: list[InputFile], layouts: Mapping[str, Layout], needed: Collection[str] = ()
) -> list[Job]:
    """Match each table to the files of its name, numbered or not, or in a folder or zip of it."""
    names = {fold(name): name for name in layouts}
    jobs, by_table = [], defaultdict(list)
    for file in files:
        folders = reversed(PurePosixPath(file.label.lower()).parts[1:-1])
        clues = [file.name.stem, _PART_NUMBER.sub("", file.name.stem)]
        clues += [folder.removesuffix(".zip") for folder in folders]
        name = next((names[fold(clue)] for clue in clues if fold(clue) in names), None)
        if name and not is_document(file):
            require_table_format(file)
            by_table[name].append(file)
            jobs.append(Job(file, layouts[name]))
        else:
            jobs.append(Job(file))
    for parts in by_table.values():
        refuse_twins(parts, allow_parts=True)
    missing = [name for name in needed if name not in by_table]
    if missing and not all(map(is_document, files)):
        entry = files[0].label.partition("/")[0]
        raise InputError(
            f"{entry}/ has no table {', '.join(missing)}. It needs: {', '.join(needed)}."
        )
    return jobs


def plan_releases(
    files: list[InputFile],
    identify: Callable[[InputFile], tuple[str, str] | None],
    layouts: Mapping[str, Layout],
    constants: Callable[[str], Mapping[str, object]],
    example: str,
) -> list[Job]:
    """Plan a publisher's releases, such as quarters, each of which has all of the same tables.

    `identify` gives a file's release and table. Of several copies of one, the newest is read.
    """
    jobs = []
    releases: dict[str, dict[str, list[InputFile]]] = defaultdict(lambda: defaultdict(list))
    for file in files:
        if identity := identify(file):
            releases[identity[0]][identity[1]].append(file)
        else:
            jobs.append(Job(file))

    for release, tables in releases.items():
        if missing := [name for name in layouts if name not in tables]:
            place = PurePosixPath(next(iter(tables.values()))[0].label).parent
            raise InputError(f"{place} has no {' or '.join(missing)} file for {release}.")
        for name, copies in tables.items():
            *older, newest = sorted(
                copies, key=lambda f: ("new" in f.name.stem, f.modified, f.label)
            )
            jobs.append(Job(newest, layouts[name], constants(release)))
            jobs += [Job(copy, status="superseded") for copy in older]

    # A zip or a table that gives nothing is a wrong download or a renamed file, not litter.
    used = {job.file.path for job in jobs if job.status == "superseded" or job.layout}
    for file in files:
        if file.path not in used and not is_document(file) and (file.member or not releases):
            raise InputError(f"{file.label} is not a file that pvmart knows, such as {example}.")
    return jobs
