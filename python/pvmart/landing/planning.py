"""Ways of matching the files in a folder to their layouts."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from pvmart.errors import InputError
from pvmart.landing.files import TABLE_SUFFIXES, InputFile
from pvmart.landing.layout import Job, Layout, fold

_DOCUMENT_SUFFIXES = (".example", ".md", ".pdf", ".doc", ".docx", ".html")


@dataclass(frozen=True)
class Source:
    """One entry of the data folder."""

    layouts: Sequence[Layout]
    # Gives a job for each file, or refuses the folder.
    plan: Callable[[list[InputFile]], list[Job]]
    holds_data: bool = True
    # Entries that may not hold data beside this one.
    rivals: Sequence[str] = ()


def is_document(file: InputFile) -> bool:
    return file.name.suffix in _DOCUMENT_SUFFIXES or file.name.stem.startswith(("readme", "licen"))


def require_table_format(file: InputFile) -> None:
    if file.name.suffix not in TABLE_SUFFIXES:
        raise InputError(f"{file.label} is not a table. Save it as CSV, TSV, Parquet or xlsx.")


def refuse_twins(files: Sequence[InputFile]) -> None:
    """Refuse `x.csv` beside `x.xlsx`: one is likely an old copy, and there is no telling which."""
    seen: dict[str, InputFile] = {}
    for file in files:
        twin = seen.setdefault(file.name.stem, file)
        if twin is not file:
            raise InputError(f"{twin.label} and {file.label} are the same table. Keep one.")


def plan_named_tables(
    files: list[InputFile], layouts: Mapping[str, Layout], needed: Collection[str] = ()
) -> list[Job]:
    """Match each table to the file of its name, or to the files in a folder of its name."""
    names = {fold(name): name for name in layouts}
    jobs, by_table = [], defaultdict(list)
    for file in files:
        folder = PurePosixPath(file.label).parent.name
        name = names.get(fold(file.name.stem)) or names.get(fold(folder))
        if name and not is_document(file) and file.name.stem != "_success":
            require_table_format(file)
            by_table[name].append(file)
            jobs.append(Job(file, layouts[name]))
        else:
            jobs.append(Job(file))
    for parts in by_table.values():
        refuse_twins(parts)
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
