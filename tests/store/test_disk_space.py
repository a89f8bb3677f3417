"""Deleting gives the disk its space back, while another program has the store open."""

import os
import sqlite3
from contextlib import closing

import pytest

from courtroom.records.request import Attachment
from courtroom.records.verdict import BenchChoice
from courtroom.store import Store, database
from courtroom.store.classes import Entry, Student, Terms
from tests.support.hearings import file_hearing, rubric_of

MB = 10**6


def class_of_five_megabytes(store, folder, name):
    docket_id = store.dockets.open(Terms(name=name, bench=BenchChoice(kind="rules")), rubric_of())
    report = Attachment(name="report.pdf", data=os.urandom(5 * MB))
    hearing = store.hearings.get(file_hearing(store, folder, student_key=name, report=report))
    store.dockets.save_student(docket_id, Student(id=name, position=0, entry=Entry(student=name), on_time=hearing))
    return docket_id, hearing.id, report


def megabytes(store):
    return sum(file.stat().st_size for file in store.database.path.parent.glob("courtroom.sqlite*")) // MB


def as_earlier_releases_made_it():
    (store := Store()).database.close()
    with closing(sqlite3.connect(store.database.path)) as connection:
        connection.executescript("PRAGMA auto_vacuum = NONE; VACUUM")
    return Store()


@pytest.mark.parametrize("open_store", [Store, as_earlier_releases_made_it])
def test_a_deleted_class_takes_no_space_and_the_next_is_whole(open_store, tmp_path):
    store, other = open_store(), Store()
    first, _, _ = class_of_five_megabytes(store, tmp_path, "autumn")
    second, kept, report = class_of_five_megabytes(other, tmp_path, "spring")

    store.delete_docket(first)
    assert megabytes(store) == 5
    assert other.hearings.request(kept).report == report
    other.delete_docket(second)
    assert megabytes(store) == 0
    assert store.database.run("PRAGMA integrity_check")[0][0] == "ok"


def test_another_program_writes_while_the_file_shrinks(store, tmp_path, monkeypatch):
    docket_id, _, _ = class_of_five_megabytes(store, tmp_path, "autumn")
    other, filed = Store(), []
    monkeypatch.setattr(database, "_PAGES_A_TURN", 500)
    monkeypatch.setattr(database, "sleep", lambda _: filed.append(file_hearing(other, tmp_path)))
    store.delete_docket(docket_id)
    assert len(store.hearings.search()) == len(filed) == 3
    assert megabytes(store) == 0


def test_an_earlier_store_is_not_rewritten_under_a_running_hearing(tmp_path):
    store = as_earlier_releases_made_it()
    docket_id, _, _ = class_of_five_megabytes(store, tmp_path, "autumn")
    store.hearings.claim(running := file_hearing(store, tmp_path))
    store.delete_docket(docket_id)
    assert megabytes(store) == 5
    store.hearings.release(running, "waiting")
    store.delete_hearing(running)
    assert megabytes(store) == 0
