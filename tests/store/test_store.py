import os
import sqlite3
from contextlib import closing

import pytest

from courtroom.errors import StoreError
from courtroom.hearing import settle
from courtroom.request import Attachment
from courtroom.store import Store, database
from tests.support.hearings import file_hearing, hold_hearing, small_repository


def test_a_newer_format_is_refused_and_left_as_it_is(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.sqlite")) as newer:
        newer.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = (tmp_path / "new.sqlite").read_bytes()
    with pytest.raises(StoreError, match="Upgrade Courtroom"):
        Store(tmp_path / "new.sqlite")
    assert (tmp_path / "new.sqlite").read_bytes() == before


def test_a_file_that_is_no_store_is_named(tmp_path):
    (tmp_path / "notes").write_text("not a database " * 100)
    with pytest.raises(StoreError, match="notes: the file is not a Courtroom store"):
        Store(tmp_path / "notes")


def test_a_locked_store_can_be_read_and_says_why_it_cannot_be_written(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 0.05)
    store = Store()
    hearing_id, audit = hold_hearing(store, small_repository(tmp_path / "repo"))
    with Store().database.transaction():
        assert Store().hearings.audit(hearing_id) == audit
        with pytest.raises(StoreError, match="holds it locked"):
            settle.accept(store, hearing_id, "history")
    assert len(settle.accept(store, hearing_id, "history").corrections) == 1


def test_a_full_disk_is_named_and_loses_nothing(tmp_path):
    store, repo = Store(), small_repository(tmp_path / "repo")
    hearing_id, audit = hold_hearing(store, repo)
    store.database.run("PRAGMA max_page_count = 100")
    with pytest.raises(StoreError, match="disk is full"):
        file_hearing(store, repo, report=Attachment(name="r.pdf", data=os.urandom(10**6)))
    assert [hearing.id for hearing in Store().hearings.search()] == [hearing_id]
    assert store.hearings.audit(hearing_id) == audit


def test_deleting_a_hearing_leaves_nothing_of_it(tmp_path):
    store = Store()
    hearing_id, _ = hold_hearing(store, small_repository(tmp_path / "repo"))
    settle.override_score(store, hearing_id, "history", 4, "Agreed.")
    store.delete_hearing(hearing_id)
    for table in ("hearings", "blobs", "parts", "votes", "answers", "corrections"):
        assert store.database.run(f"SELECT * FROM {table}") == []


def test_search_takes_words_as_text(tmp_path):
    store = Store()
    ada = file_hearing(store, tmp_path / "engine", student="Ada Élan")
    file_hearing(store, tmp_path / "loom")
    assert [hearing.id for hearing in store.hearings.search("ENGINE élan")] == [ada]
    assert store.hearings.search("%") == store.hearings.search("' OR 1 --") == []
