"""Who gets in, and what the workbench does while its warehouse changes. These need no socket."""

import shutil

import duckdb
import pytest

from browsing import text_of
from crafted_data import DOLLARS, FORMULA, SCRIPT
from pvmart.pages.view import View
from pvmart.serve.app import create_app

HOME, TOKEN = "http://127.0.0.1:8765", "the-token"
VERDICT = {"note_id": "a", "label": "1", "reviewer": "r"}
DECISION = {
    "dataset": "mixed",
    "drug": "warfarin",
    "event": "rash",
    "status": "open",
    "reviewer": "r",
}


@pytest.fixture(scope="module")
def path(crafted, tmp_path_factory):
    return shutil.copyfile(crafted.path, tmp_path_factory.mktemp("served") / "pvmart.duckdb")


@pytest.fixture(scope="module")
def app(path):
    app = create_app(path, TOKEN, 8765)
    app.config["SERVER_NAME"] = "127.0.0.1:8765"
    return app


@pytest.fixture
def client(app):
    client = app.test_client()
    client.get(f"/?token={TOKEN}")
    return client


def test_the_token_becomes_a_cookie_and_leaves_the_address(app):
    response = app.test_client().get(f"/drug?drug=warfarin&token={TOKEN}")
    assert response.location == "/drug?drug=warfarin"
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert "SameSite=Strict" in response.headers["Set-Cookie"]


@pytest.mark.parametrize(
    "address", ["/", "/?token=wrong", "/?token=é", "/suggestions?item=w", "/x"]
)
def test_nothing_is_shown_without_the_token(app, address):
    response = app.test_client().get(address)
    assert (response.status_code, "warfarin" in response.text) == (403, False)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.org:8765"},
        {"Origin": "http://example.org"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_hosts_and_sites_are_refused_even_with_the_token(app, path, headers):
    client, headers = (
        app.test_client(use_cookies=False),
        headers | {"Cookie": f"pvmart_8765={TOKEN}"},
    )
    assert client.get("/", headers={"Cookie": headers["Cookie"]}).status_code == 200
    assert client.get(f"/?token={TOKEN}", headers=headers).status_code == 403
    assert client.post("/verdicts", data=VERDICT, headers=headers).status_code == 403
    assert not (path.parent / "labels").exists()


@pytest.mark.parametrize(
    ("address", "form"),
    [
        ("/verdicts", VERDICT | {"label": "2"}),
        ("/verdicts", VERDICT | {"reviewer": " "}),
        ("/decisions", DECISION | {"status": "maybe"}),
        ("/decisions", DECISION | {"n_both": "many"}),
        ("/decisions", DECISION | {"data_through": "31/12/24"}),
    ],
)
def test_an_entry_that_a_build_would_refuse_is_not_saved(client, path, address, form):
    response = client.post(address, data=form)
    assert (response.status_code, "Nothing was saved" in response.text) == (400, True)
    assert not list(path.parent.glob("*/workbench"))


@pytest.mark.parametrize("name", [SCRIPT, FORMULA, DOLLARS])
def test_a_hostile_name_stays_text(client, name):
    [found, *_] = client.get("/suggestions", query_string={"item": name}).json
    assert found["name"] == name
    for tab in ("", "features", "listing", "subgroups"):
        response = client.get(View("pair", name, name, tab=tab).address)
        assert response.status_code == 200 and f"{name} and {name}" in text_of(response.text)
        assert response.text.count("<script") == 1
    table = client.get(View("drug", name).address + "&download=all-events.csv").text
    assert f",{name}," not in table if name == FORMULA else name in table


def test_a_client_may_write_to_the_warehouse_and_only_a_finished_build_is_shown(client, path):
    def change(name, value):
        with duckdb.connect(path) as connection:
            connection.execute("update build_info set value = ? where name = ?", [value, name])

    before = client.get("/methods").text
    change("status", "unfinished")
    change("version", "9.9.9")
    assert client.get("/methods").text == before
    change("status", "finished")
    assert "pvmart 9.9.9" in client.get("/methods").text
    assert not list(path.parent.glob("*.work/*/*.duckdb"))
