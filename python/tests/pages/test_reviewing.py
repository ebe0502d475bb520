"""Verdicts and decisions, from the browser to the data folder and into the next build."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from browsing import Tab, serving
from pvmart.errors import InputError
from pvmart.project import folder_beside_demo
from pvmart.serve.journal import Journal
from warehouse import Warehouse

COMMENT = '=1+1; "quoted", <b>é</b>'


def decide(tab, status, comment=""):
    tab.tab_to("#pair-2 summary")
    tab.page.keyboard.press("Enter")
    tab.tab_to("#pair-2 select")
    tab.page.keyboard.type(status)
    tab.tab_to("#pair-2 textarea")
    tab.page.keyboard.type(comment)
    tab.tab_to("#pair-2 button")
    tab.press("Enter")


def test_what_is_recorded_survives_a_kill_a_restart_and_a_rebuild(demo, browser, tmp_path):
    own = Warehouse(shutil.copytree(demo.root, tmp_path / "demo"), is_demo=True)
    queue = [n for (n,) in own.rows("select note_id from review_queue order by queue_position")]
    pair = own.one("from signal_review where dataset = 'faers' and priority = 2")
    with serving(own, browser) as tab:
        other = Tab(tab.page.context, tab.home).open(f"/queue?item={queue[5]}")
        tab.open("/queue")
        assert tab.page.locator(".note-text mark.bleeding").count() > 0
        tab.page.keyboard.press("c")
        tab.page.keyboard.type(COMMENT)
        # Enter in a field gives no verdict.
        for key in ("Enter", "Escape"):
            tab.page.keyboard.press(key)
        for key in "ynz":
            tab.press(key)
        assert tab.page.inner_text(".note h3").startswith(f"Note {queue[1]} ")
        for key in "ju":
            tab.press(key)
        other.press("n")
        decide(tab.open("/review"), "monitor")
        decide(tab.open("/review"), "refuted", COMMENT)
    assert len(list(own.root.glob("labels/workbench/*.csv"))) == 5

    with serving(own, browser) as tab:
        assert tab.open("/queue").lead.startswith(f"{len(queue) - 3} notes to read")
        decision = tab.open("/review").cells("to-work-through-in-faers")[1][-1]
        assert "refuted" in decision and COMMENT in decision

        build, n_served = own.start_pvmart("build"), 0
        while build.poll() is None:
            assert tab.open("/drug?drug=warfarin").status == 200
            n_served += 1
            tab.page.wait_for_timeout(2000)
        output = build.communicate()[0]
        assert build.returncode == 0 and n_served > 1 and "disagree" not in output, output

        closed = tab.open("/review?tab=6").cells("closed-in-faers")
        assert [pair["drug"], pair["event"]] in [row[1:3] for row in closed]
        [(n_queued,)] = own.rows("select count(*) from review_queue")
        assert tab.open("/queue").lead.startswith(f"{n_queued} notes to read")

    labels = dict(own.rows("select note_id, label from screened_notes"))
    assert [labels[queue[n]] for n in (0, 1, 2, 5)] == [1, None, None, 0]
    statuses = dict(own.rows("select note_id, review_status from screened_notes"))
    assert [statuses[queue[n]] for n in (1, 2)] == ["not reviewed", "undecided"]
    history = own.rows("""
        select status, comment, is_current, n_both_at_decision, ic_lower_at_decision
        from signal_decisions where file like 'decisions/workbench/%' order by file
    """)
    figures = pair["n_both"], pytest.approx(pair["ic_lower"])
    assert history == [("monitor", None, False, *figures), ("refuted", COMMENT, True, *figures)]


def test_entries_made_at_once_are_all_kept_and_a_double_click_is_one(tmp_path):
    journal = Journal(tmp_path, "labels", ["note_id"])
    entries = [{"note_id": f"-{n // 2}", "label": "1"} for n in range(40)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(journal.add, entries))
    kept = Journal(tmp_path, "labels", ["note_id"]).entries()
    assert sorted(entry["note_id"] for entry in kept) == sorted(f"-{n}" for n in range(20))


def test_an_entry_comes_after_the_last_even_if_the_clock_has_gone_back(tmp_path):
    (tmp_path / "labels/workbench").mkdir(parents=True)
    (tmp_path / "labels/workbench/29990101T000000.000000Z.csv").write_text("note_id,label\na,1\n")
    journal = Journal(tmp_path, "labels", ["note_id"])
    journal.add({"note_id": "a", "label": "0"})
    assert [entry["label"] for entry in journal.entries()] == ["1", "0"]


def test_a_verdict_that_cannot_be_saved_says_so(tmp_path):
    (tmp_path / "labels").write_text("a file in the folder's place")
    for folder in (tmp_path, None):
        with pytest.raises(InputError, match="Nothing was saved"):
            Journal(folder, "labels", ["note_id"]).add({"note_id": "a"})


def test_the_demo_leaves_a_real_data_folders_verdicts_alone(tmp_path):
    assert folder_beside_demo(tmp_path / "demo.duckdb") == tmp_path
    (tmp_path / "notes").mkdir()
    assert folder_beside_demo(tmp_path / "demo.duckdb") is None
