"""A store that 0fd7934 wrote: a regraded class with decisions of every kind, a saved rubric, two single hearings."""

import json
import sqlite3
import sys
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.regrade import regrade
from courtroom.errors import StoreError
from courtroom.hearing import settle
from courtroom.hearing.conduct import hear
from courtroom.records.rubric import rubric_from
from courtroom.store import Store, migration
from courtroom.store.rubrics import Rubrics
from tests.support.classes import hear_class, overall
from tests.support.hearings import scores


@pytest.fixture
def path(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        old.executescript(Path(__file__).with_name("format_1_class.sql").read_text(encoding="utf-8"))
    return tmp_path / "old.sqlite"


def read(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def shape(path):
    names = read(path, "SELECT type, name FROM sqlite_master ORDER BY name")
    return [(kind, name, read(path, f"PRAGMA table_info({name})")) for kind, name in names]


def test_every_verdict_and_decision_is_as_it_was(path):
    verdicts = "SELECT hearing_id, data FROM parts JOIN blobs USING (digest) WHERE role = 'audit'"
    before = {hearing_id: json.loads(zlib.decompress(data)) for hearing_id, data in read(path, verdicts)}
    store = Store(path)
    assert len(before) == len(store.hearings.search()) == 8
    for hearing_id, was in before.items():
        verdict = store.hearings.verdict(hearing_id)
        assert (verdict.overall_score, verdict.share_earned) == (was["overall_score"], was["share_earned"])
        assert [one.number for one in store.corrections.of(hearing_id)] == [x["number"] for x in was["corrections"]]


def test_a_verdict_that_is_rendered_again_keeps_its_scores_and_its_reviews(path):
    store = Store(path)
    for student in store.dockets.students(store.dockets.all()[0].id)[:3]:
        before, after = store.hearings.verdict(student.hearing.id), settle.comment(store, student.hearing.id, "Hello.")
        assert [(x.final_score, x.reviewed) for x in after.criteria] == [
            (x.final_score, x.reviewed) for x in before.criteria
        ]


@pytest.mark.skipif(sys.platform == "win32", reason="the stored roster has Linux paths")
def test_the_class_goes_on_with_its_hand_ins_reports_decisions_and_rubric(path):
    store = Store(path)
    docket_id = store.dockets.all()[0].id
    students = store.dockets.students(docket_id)
    enrol(store, docket_id, Intake([student.entry for student in students]))
    assert [student.hearing for student in store.dockets.students(docket_id)] == [
        student.hearing for student in students
    ]
    assert store.hand_ins.pinned_commit(students[0].hearing.id) == students[0].hearing.filing.commit
    assert b"random forest" in store.parts.report(students[0].id, "ada.md").data

    (document,) = Rubrics(store.database).all().values()
    document["rubric_metadata"]["rubric_name"] = "Renamed"
    regrade(store, docket_id, rubric_from(document))
    ada, *_ = regraded = hear_class(store, docket_id).students
    assert overall(regraded) == [5.0, 3.0, 3.3, None]
    assert store.hearings.verdict(ada.hearing.id).comment == "Well done."
    assert Rubrics(store.database).blind_grade(ada.hearing.id).scores == {"history": 4}


def test_a_decision_that_had_reached_another_student_goes_no_further(path):
    store = Store(path)
    (eve,), (fay,) = store.hearings.search("Eve"), store.hearings.search("Fay")
    submission, rubric = store.hearings.submission(fay.id), store.hearings.rubric(fay.id)
    heard = []
    for earlier in (eve, fay):
        hearing_id = store.hearings.open(earlier.request, rubric, earlier.bench)
        store.hearings.save_submission(hearing_id, submission.model_copy(update={"filing": earlier.filing}))
        heard.append(scores(hear(store, hearing_id))["history"])
    assert heard == [1, 3]


def test_it_has_the_shape_of_a_new_store(path, store):
    Store(path)
    assert shape(path) == shape(store.database.path)


def test_an_upgrade_that_fails_leaves_the_store_as_it_was(path, monkeypatch):
    def fail(*_):
        raise StoreError("The disk is full.")

    before = shape(path)
    with monkeypatch.context() as temporarily, pytest.raises(StoreError):
        temporarily.setattr(migration, "_pin_hand_ins", fail)
        Store(path)
    assert (shape(path), read(path, "PRAGMA user_version")) == (before, [(1,)])
    assert len(Store(path).hearings.search()) == 8
