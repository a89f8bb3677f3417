"""A small class, heard in this process."""

from threading import Event

from courtroom.docket.enrolment import Intake, enrol
from courtroom.docket.worker import hear_one
from courtroom.export.class_record import ClassRecord
from courtroom.records.request import Access
from courtroom.records.verdict import BenchChoice
from courtroom.store.classes import Entry, Terms
from tests.support.hearings import rubric_of


def entry(student, repo="", **fields):
    return Entry(student=student, repo=str(repo), **fields)


def open_class(store, entries, rubric=None, bench=None, **terms):
    terms = Terms(name="Week 2", bench=bench or BenchChoice(kind="rules"), **terms)
    docket_id = store.dockets.open(terms, rubric or rubric_of())
    enrol(store, docket_id, entries if isinstance(entries, Intake) else Intake(entries))
    return docket_id


def hear_class(store, docket_id):
    for student in store.dockets.hand_ins(docket_id):
        for hearing in student.hearings:
            if hearing.status != "done":
                hear_one(store, hearing.id, Access(), Event())
    return ClassRecord.load(store, docket_id)


def graded_class(store, entries, *arguments, **terms):
    return hear_class(store, open_class(store, entries, *arguments, **terms))


def overall(students):
    return [student.scorecard and student.scorecard.overall_score for student in students]


class WorkerInThisProcess:
    """In place of `docket.run.Worker`, for tests that run a class too often to start a Python each time."""

    def __init__(self, store):
        self._store = store

    def hear(self, hearing_id, access):
        hear_one(self._store, hearing_id, access, Event())

    def dismiss(self):
        pass

    close = dismiss
