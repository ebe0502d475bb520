"""Downloads FAERS quarters, and the open drug vocabularies, from their publishers."""

import re
import time
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import requests
from tqdm import tqdm
from urllib3.util import Retry

from pvmart.errors import InputError

FDA_EXPORTS = "https://fis.fda.gov/content/Exports"
VOCABULARIES = {
    "drugs_at_fda": "https://www.fda.gov/media/89850/download",
    "ndc": "https://www.accessdata.fda.gov/cder/ndctext.zip",
    "rxnorm": "https://download.nlm.nih.gov/rxnorm/RxNorm_full_prescribe_current.zip",
    "unii": "https://precision.fda.gov/uniisearch/archive/latest/UNIIs.zip",
}
FIRST_QUARTER, FIRST_FAERS_QUARTER = (2004, 1), (2012, 4)
ATTEMPTS = 5
_TIMEOUT_SECONDS = 60
# FDA's server is reported to answer 500 for a file that it lacks.
_NO_SUCH_FILE = (404, 500)

Quarter = tuple[int, int]


def quarters_between(first: str, last: str) -> list[Quarter]:
    """A year alone stands for its first quarter in `first`, and for its last in `last`."""
    start, end = _parse_quarter(first, default=1), _parse_quarter(last, default=4)
    if start > end:
        raise InputError(f"{first} comes after {last}.")
    years = range(start[0], end[0] + 1)
    return [(year, q) for year in years for q in (1, 2, 3, 4) if start <= (year, q) <= end]


def file_names(quarter: Quarter) -> list[str]:
    """FDA spells the Q in either case, and its server tells them apart."""
    prefix = "faers" if quarter >= FIRST_FAERS_QUARTER else "aers"
    return [f"{prefix}_ascii_{quarter[0]}{q}{quarter[1]}.zip" for q in "qQ"]


def fetch_quarter(quarter: Quarter, folder: Path, base_url: str, wait_seconds: float = 2) -> Path:
    """Download one quarter, unless it is there. Only a whole, sound zip gets the final name."""
    names = file_names(quarter)
    for path in (folder / name for name in names):
        if path.exists():
            return path
    targets = {f"{base_url.rstrip('/')}/{name}": folder / name for name in names}
    if fetched := _fetch_zip(targets, wait_seconds):
        return fetched
    raise InputError(f"{base_url} has no {names[0]}. It may be unpublished, or the site down.")


def fetch_vocabulary(
    name: str, folder: Path, mirror: str | None, refresh: bool, wait_seconds: float = 2
) -> Path:
    """Download one of VOCABULARIES. With `refresh`, a sound download replaces an earlier one."""
    path = folder / f"{name}.zip"
    url = f"{mirror.rstrip('/')}/{path.name}" if mirror else VOCABULARIES[name]
    if (path.exists() and not refresh) or _fetch_zip({url: path}, wait_seconds):
        return path
    raise InputError(f"{url} is not there. Download {name} from its publisher into {folder}.")


def _fetch_zip(targets: Mapping[str, Path], wait_seconds: float) -> Path | None:
    """Download the first of these addresses that has a file, to its path."""
    first = next(iter(targets.values()))
    first.parent.mkdir(parents=True, exist_ok=True)
    # Hidden names keep a build from reading an unfinished download.
    partial, version = (first.with_name(f".{first.name}.{end}") for end in ("part", "version"))
    retries = Retry(ATTEMPTS, backoff_factor=wait_seconds, status_forcelist=(429, 502, 503, 504))
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retries))
        # A missing file and a passing fault can look the same, so each address gets a second try.
        for url in [*targets] * 2:
            if _download_resuming(session, url, partial, version, wait_seconds):
                version.unlink(missing_ok=True)
                if _is_sound_zip(partial):
                    return partial.replace(targets[url])
                partial.unlink()
                raise InputError(f"{url} did not give a sound zip. Try again later.")
    return None


def _download_resuming(
    session: requests.Session, url: str, partial: Path, version: Path, wait_seconds: float
) -> bool:
    """Give False if there is no such file. urllib3 retries requests; this retries their bodies."""
    failures = 0
    while True:
        size = _size(partial)
        try:
            return _download(session, url, partial, version)
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError) as error:
            failures = 1 if _size(partial) > size else failures + 1
            if error.request is not None or failures >= ATTEMPTS:
                raise InputError(f"{url} cannot be reached. Run again to resume. {error}") from None
            time.sleep(wait_seconds * failures)
        except requests.RequestException as error:
            raise InputError(f"{url} cannot be downloaded. {error}") from None


def _download(session: requests.Session, url: str, partial: Path, version: Path) -> bool:
    headers = {"Accept-Encoding": "identity"}
    if _size(partial):
        headers["Range"] = f"bytes={_size(partial)}-"
        if _size(version):
            # If FDA has replaced the file since, the server sends all of it.
            headers["If-Range"] = version.read_text()
    with session.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        if response.status_code in _NO_SUCH_FILE:
            return False
        if response.status_code == requests.codes.range_not_satisfiable:
            return True
        response.raise_for_status()
        start = _size(partial) if response.status_code == requests.codes.partial_content else 0
        version.write_text(
            response.headers.get("Last-Modified") or response.headers.get("ETag", "")
        )
        length = response.headers.get("Content-Length")
        total = start + int(length) if length else None
        name = url.rpartition("/")[2]
        with (
            partial.open("ab" if start else "wb") as file,
            tqdm(desc=name, initial=start, total=total, unit="B", unit_scale=True) as bar,
        ):
            for chunk in response.iter_content(2**14):
                bar.update(file.write(chunk))
    return True


def _parse_quarter(text: str, default: int) -> Quarter:
    match = re.fullmatch(r"(20\d\d)(?:[- ]?[qQ]([1-4]))?", text.strip())
    if not match or int(match[1]) < FIRST_QUARTER[0]:
        raise InputError(
            f"{text} is not a FAERS quarter. Write it like 2024Q1; the first is 2004Q1."
        )
    return int(match[1]), int(match[2] or default)


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _is_sound_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, EOFError):
        return False
