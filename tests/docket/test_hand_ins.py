"""Only a deliberate act gives a student a new hand-in, or a class a new rubric."""

from datetime import UTC, datetime, timedelta
from threading import Event

import pytest

from courtroom.bench.choice import choose_bench
from courtroom.docket import run as runs
from courtroom.docket.enrolment import Intake, enrol, left_out
from courtroom.docket.regrade import regrade
from courtroom.docket.reports import match_reports, reports_in_zip
from courtroom.errors import BenchUnavailable
from courtroom.export.class_record import zipped
from courtroom.hearing.settle import override_score
from courtroom.records.request import Access
from courtroom.store import hand_ins
from tests.support.classes import WorkerInThisProcess, entry, graded_class, hear_class, open_class, overall
from tests.support.hearings import HISTORY, SHELL_TOOL, rubric_of
from tests.support.intake import KEY
from tests.support.model_server import ModelServer
from tests.support.repositories import commit, git


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(runs, "Worker", WorkerInThisProcess)


def run(store, docket_id, *entries):
    if entries:
        enrol(store, docket_id, Intake(entries))
    runs.run_docket(store, docket_id, Access(), Event())
    return store.dockets.students(docket_id)


def with_zip(entries, text):
    return Intake(entries, match_reports(reports_in_zip("r", zipped([("ada.md", text)])), entries))


def test_a_mended_name_is_on_the_verdict_and_nothing_is_read_again(store, safe):
    record = graded_class(store, [entry("Aad", safe)])
    commit(safe, {"main.py": SHELL_TOOL})
    (student,) = run(store, record.docket.id, entry("Ada", safe))
    assert (student.hearing.id, overall([student])) == (record.students[0].hearing.id, [4.0])
    assert store.hearings.verdict(student.hearing.id).submission.student == "Ada"


@pytest.mark.parametrize("slip", ["", "/no/such/place"])
def test_a_restored_link_brings_back_its_hand_in_even_after_a_force_push(store, safe, slip):
    docket_id = graded_class(store, [entry("Ada", safe)]).docket.id
    (safe / "main.py").write_text(SHELL_TOOL)
    git(safe, "commit", "--all", "--amend", "--no-edit")
    assert overall(run(store, docket_id, entry("Ada", slip))) == [None]
    regrade(store, docket_id, rubric_of(HISTORY | {"weight": 2}))
    (student,) = run(store, docket_id, entry("Ada", safe))
    assert (overall([student]), "subprocess" in store.hearings.submission(student.hearing.id).texts["main.py"]) == (
        [3.0],
        True,
    )


def test_a_new_report_or_a_deleted_hearing_takes_in_no_new_commit_and_loses_no_report(store, safe):
    docket_id = graded_class(store, [entry("Ada", safe)]).docket.id
    commit(safe, {"main.py": SHELL_TOOL})
    enrol(store, docket_id, with_zip([entry("Ada", safe)], "Mine"))
    (student,) = run(store, docket_id)
    store.delete_hearing(student.hearing.id)
    (again,) = run(store, docket_id, entry("Ada", safe))
    assert (overall([student, again]), again.hearing.filing.report) == ([4.0, 4.0], "ada.md")


def test_a_report_waits_for_a_blank_link_and_its_secret_is_masked_in_the_seats_copy_too(store, safe):
    docket_id = open_class(store, with_zip([entry("Ada")], f"My key is {KEY}"))
    (student,) = run(store, docket_id, entry("Ada", safe))
    assert student.hearing.filing.report == "ada.md"
    assert not any(KEY.encode() in file.read_bytes() for file in store.database.path.parent.glob("*.sqlite*"))
    enrol(store, docket_id, with_zip([entry("Ada", safe)], f"My key is {KEY}"))
    assert store.dockets.students(docket_id)[0].hearing.id == student.hearing.id


def test_what_was_read_before_the_deadline_is_read_once_more_after_it(store, safe, monkeypatch):
    class Later(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=2)

    docket_id = graded_class(store, [entry("Ada", safe)], deadline=datetime.now(UTC) + timedelta(days=1)).docket.id
    commit(safe, {"main.py": SHELL_TOOL})
    assert overall(run(store, docket_id)) == [4.0]
    monkeypatch.setattr(hand_ins, "datetime", Later)
    (student,) = run(store, docket_id)
    assert student.hearing.filing.commit == git(safe, "rev-parse", "HEAD")
    commit(safe, {"backdated.py": "x = 1\n"})
    assert run(store, docket_id) == [student]


def test_one_mended_line_leaves_everyone_else_and_the_rest_of_its_row(store, safe, unsafe):
    record = graded_class(store, [entry("Ada", safe), entry("Bo", "/typo", id="7"), entry("Cy", safe)])
    mended = Intake([entry("Dee", safe), entry("Bo", unsafe)])
    ada, cy = left_out(store, record.docket.id, mended)
    enrol(store, record.docket.id, mended, removing=())
    students = hear_class(store, record.docket.id).students
    assert [(student.name, student.entry.id) for student in students] == [
        ("Ada", ""),
        ("Bo", "7"),
        ("Cy", ""),
        ("Dee", ""),
    ]
    assert (overall(students), students[0], students[2]) == ([4.0, 2.0, 4.0, 4.0], ada, cy)
    enrol(store, record.docket.id, mended, removing={cy.id})
    assert [student.name for student in store.dockets.students(record.docket.id)] == ["Ada", "Bo", "Dee"]


def test_a_regrade_with_the_model_down_is_taken_back_with_what_was_decided_meanwhile(store, safe, unsafe, monkeypatch):
    with ModelServer() as model:
        model.configure(monkeypatch)
        bench = choose_bench("ollama")
        record = graded_class(store, [entry("Ada", safe), entry("Bo", unsafe)])
        docket_id, edited = record.docket.id, rubric_of(HISTORY | {"weight": 2})
        regrade(store, docket_id, edited, bench)
        ada, _ = hear_class(store, docket_id).students
        override_score(store, ada.hearing.id, "history", 5, "Seen in class")
        regrade(store, docket_id, rubric_of(HISTORY | {"success_pattern": "Many commits."}))
    with pytest.raises(BenchUnavailable, match="taken back"):
        run(store, docket_id)
    assert (store.dockets.rubric(docket_id), store.dockets.get(docket_id).terms.bench.kind) == (rubric_of(), "rules")
    assert overall(store.dockets.students(docket_id)) == [5.0, 2.0]
