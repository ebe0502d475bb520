"""The fetch commands, against a server on loopback that fails in the ways that real ones do."""

import csv
import random
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from faers_files import zipped
from pvmart import fetch
from pvmart.cli import main
from pvmart.errors import InputError

ZIP = zipped({"DEMO.txt": random.Random(0).randbytes(200_000)})
NAME = "faers_ascii_2023Q4.zip"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        if self.path not in (f"/{NAME}", "/ndc.zip"):
            return self.send_error(500 if "2023" in self.path else 404)
        fault = server.faults.pop(0) if server.faults else None
        if fault == "busy":
            return self.send_error(503)
        is_resumed = "Range" in self.headers and self.headers["If-Range"] == server.version
        start = int(self.headers["Range"][6:-1]) if is_resumed else 0
        server.starts.append(start)
        body = server.content[start:]
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", server.version)
        self.end_headers()
        self.wfile.write(body[: {"cut": 2**16, "dead": 0}.get(fault)])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.content, server.version, server.faults, server.starts = ZIP, '"1"', [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def get(server, folder, quarter=(2023, 4)):
    return fetch.fetch_quarter(quarter, folder, server.url, wait_seconds=0)


def test_the_command_finds_either_spelling_and_downloads_once(server, tmp_path):
    arguments = ["fetch-faers", "2023q4", "--base-url", server.url]
    for _ in range(2):
        assert (
            CliRunner().invoke(main, arguments, env={"PVMART_DATA": str(tmp_path)}).exit_code == 0
        )
    assert {path.name: path.read_bytes() for path in tmp_path.glob("faers/*")} == {NAME: ZIP}
    assert server.starts == [0]


def test_a_busy_server_is_retried_and_a_cut_download_resumes(server, tmp_path):
    server.faults = ["busy", "cut", "cut"]
    assert get(server, tmp_path).read_bytes() == ZIP
    assert server.starts == [0, 2**16, 2**17]


@pytest.mark.parametrize(("version", "start"), [('"1"', 2**16), ('"2"', 0)])
def test_a_later_run_resumes_unless_the_file_was_replaced(server, tmp_path, version, start):
    server.faults = ["cut"] + ["dead"] * (fetch.ATTEMPTS - 1)
    with pytest.raises(InputError, match="Run again to resume"):
        get(server, tmp_path)
    assert not list(tmp_path.glob("*.zip"))
    server.version = version
    assert get(server, tmp_path).read_bytes() == ZIP
    assert server.starts[-1] == start


def test_a_damaged_download_leaves_nothing(server, tmp_path):
    server.content = ZIP[:1000] + bytes(10) + ZIP[1010:]
    with pytest.raises(InputError, match="did not give a sound zip"):
        get(server, tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_unpublished_quarter_is_named(server, tmp_path):
    with pytest.raises(InputError, match=r"no faers_ascii_2099q1\.zip"):
        get(server, tmp_path, (2099, 1))


def test_ranges_of_quarters():
    assert fetch.quarters_between("2022Q4", "2023") == [
        (2022, 4),
        *((2023, q) for q in (1, 2, 3, 4)),
    ]
    with pytest.raises(InputError, match="the first is 2004Q1"):
        fetch.quarters_between("2003Q4", "2004Q1")


def test_every_known_address_is_among_those_tried(public):
    with (public / "data/specs/faers_quarter_urls.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 81
    for row in rows:
        names = fetch.file_names((int(row["year"]), int(row["quarter"][1])))
        assert row["ascii_urls"] in [f"{fetch.FDA_EXPORTS}/{name}" for name in names]


def test_vocabularies_are_fetched_though_one_is_missing_and_kept_until_replaced(server, tmp_path):
    def run(*arguments):
        command = ["fetch-vocabularies", "--base-url", server.url, *arguments]
        return CliRunner().invoke(main, command, env={"PVMART_DATA": str(tmp_path)})

    assert "drugs_at_fda.zip is not there" in run("drugs_at_fda", "ndc").output
    server.content = b"An error page"
    assert run("ndc").exit_code == 0
    assert "did not give a sound zip" in run("ndc", "--refresh").output
    assert {p.name: p.read_bytes() for p in tmp_path.glob("vocabularies/*")} == {"ndc.zip": ZIP}
