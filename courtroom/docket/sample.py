"""A class made of the sample submissions."""

from courtroom.catalogue import DEFAULT
from courtroom.docket.enrolment import Intake
from courtroom.intake.samples import sample_repository
from courtroom.store.classes import Entry


def sample_intake() -> Intake:
    entries = [
        Entry(student=student, id=str(number), repo=str(sample_repository(sample)), commit=commit)
        for number, (student, sample, commit) in enumerate(DEFAULT.sample_class, 20261)
    ]
    return Intake(entries)
