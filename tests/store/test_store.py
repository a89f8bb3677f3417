import os
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from secrets import token_hex

import pytest

from courtroom.errors import StoreError
from courtroom.hearing import settle
from courtroom.paths import home
from courtroom.request import Attachment
from courtroom.store import Store, database
from tests.support.hearings import file_hearing, hold_hearing, scores, small_repository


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
    assert scores(store.hearings.audit(hearing.id))["history"] == 4
    assert len(settle.accept(store, hearing.id, "safety").corrections) == 2


def test_a_key_in_an_upload_is_in_none_of_the_stores_files(tmp_path):
    key = "gsk_" + token_hex(26).replace("0", "G").replace("2", "H").replace("c", "K")
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("main.py", f'KEY = "{key}"')
    report = Attachment(name="report.md", data=f"# Report\n\n{'The judges run side by side. ' * 40}{key}".encode())
    store = Store()
    for upload in ({"archive": Attachment.read(tmp_path / "work.zip")}, {"report": report}):
        hold_hearing(store, tmp_path / "work.zip", **upload)
        assert not any(key.encode() in file.read_bytes() for file in home().glob("courtroom.sqlite*"))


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
