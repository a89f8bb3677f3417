import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from courtroom.errors import CourtroomError, StoreError
from courtroom.hearing import settle
from courtroom.hearing.conduct import hear
from courtroom.records.request import Attachment
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store, database
from courtroom.store.classes import Entry, Student, Terms
from tests.support.hearings import file_hearing, hold_hearing, rubric_of, scores, small_repository


def test_a_newer_format_is_refused_and_left_as_it_is(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.sqlite")) as newer:
        newer.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = (tmp_path / "new.sqlite").read_bytes()
    with pytest.raises(StoreError, match="Upgrade Courtroom"):
        Store(tmp_path / "new.sqlite")
    assert (tmp_path / "new.sqlite").read_bytes() == before


def test_a_store_of_the_first_format_opens_with_its_verdicts_and_corrections(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        old.executescript(Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    store = Store(tmp_path / "old.sqlite")
    (hearing,) = store.hearings.search()
    assert list(store.hearings.submission(hearing.id).texts) == ["main.py"]
    assert scores(store.hearings.verdict(hearing.id))["history"] == 4
    assert len(settle.accept(store, hearing.id, "safety").corrections) == 2


def test_a_file_that_is_no_store_is_named(tmp_path):
    (tmp_path / "notes").write_text("not a database " * 100)
    with pytest.raises(StoreError, match="notes: the file is not a Courtroom store"):
        Store(tmp_path / "notes")


def test_a_locked_store_can_be_read_and_says_why_it_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    store = Store()
    hearing_id, verdict = hold_hearing(store, small_repository(tmp_path / "repo"))
    with Store().database.transaction():
        assert Store().hearings.verdict(hearing_id) == verdict
        with pytest.raises(StoreError, match="holds it locked"):
            settle.accept(store, hearing_id, "history")
    assert len(settle.accept(store, hearing_id, "history").corrections) == 1


def test_a_hearing_that_a_locked_store_ends_can_be_resumed_by_the_same_process(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    store, other = Store(), Store().database
    hearing_id = file_hearing(store, small_repository(tmp_path / "repo"))
    with pytest.raises(StoreError, match="holds it locked"):
        hear(store, hearing_id, progress=lambda _: other.run("BEGIN IMMEDIATE"))
    other.run("ROLLBACK")
    assert store.hearings.get(hearing_id).status == "stopped"
    assert hear(store, hearing_id).overall_score == 4


def test_processes_that_make_a_store_at_once_all_write_to_it():
    script = "from courtroom.store import Store, rubrics; print(flush=True); input()"
    script += "; rubrics.Rubrics(Store().database).add({})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    makers = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(4)]
    for maker in makers:
        maker.stdout.readline()
    for maker in makers:
        os.write(maker.stdin.fileno(), b"\n")
    for maker in makers:
        maker.communicate()
    assert len(Store().database.run("SELECT * FROM rubrics")) == 4


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    store, repo = Store(), small_repository(tmp_path / "repo")
    hearing_id, verdict = hold_hearing(store, repo)
    store.database.run("PRAGMA max_page_count = 100")
    with pytest.raises(StoreError, match="disk is full"):
        file_hearing(store, repo, report=Attachment(name="r.pdf", data=os.urandom(10**6)))
    assert [hearing.id for hearing in Store().hearings.search()] == [hearing_id]
    assert store.hearings.verdict(hearing_id) == verdict


def test_deleting_a_hearing_leaves_nothing_of_it(tmp_path):
    store = Store()
    hearing_id, _ = hold_hearing(store, small_repository(tmp_path / "repo"))
    settle.override_score(store, hearing_id, "history", 4, "Agreed.")
    store.delete_hearing(hearing_id)
    for table in ("hearings", "blobs", "parts", "votes", "answers", "corrections"):
        assert store.database.run(f"SELECT * FROM {table}") == []


def test_a_seats_corrections_wait_for_a_hearing_that_has_not_begun(store, tmp_path):
    repo = small_repository(tmp_path / "repo")
    first, _ = hold_hearing(store, repo, student_key="ada")
    settle.override_score(store, first, "history", 5, "Agreed.")
    waiting = file_hearing(store, repo, student_key="ada")
    store.delete_hearing(first)
    assert scores(hear(store, waiting))["history"] == 5


def test_a_class_is_not_deleted_under_a_running_hearing(store, tmp_path):
    docket_id = store.dockets.open(Terms(name="Class", bench=BenchChoice(kind="rules")), rubric_of())
    hearing_id = file_hearing(store, tmp_path, student_key="ada")
    ada = Student(id="ada", position=0, entry=Entry(student="Ada"), on_time=store.hearings.get(hearing_id))
    store.dockets.save_student(docket_id, ada)
    store.hearings.claim(hearing_id)
    with pytest.raises(CourtroomError, match="is running"):
        store.delete_docket(docket_id)


def test_search_takes_words_as_text(tmp_path):
    store = Store()
    ada = file_hearing(store, tmp_path / "engine", student="Ada Élan")
    file_hearing(store, tmp_path / "loom")
    assert [hearing.id for hearing in store.hearings.search("ENGINE élan")] == [ada]
    assert store.hearings.search("%") == store.hearings.search("' OR 1 --") == []
