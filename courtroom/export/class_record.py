"""A class as it stands, which every export of a class starts from."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from courtroom.export.names import file_stems
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import Verdict
from courtroom.store import Store
from courtroom.store.dockets import Docket, Student
from courtroom.store.summaries import CriterionGrade
from courtroom.text import shorten, told_apart

_LONGEST_LABEL = 32


@dataclass(frozen=True)
class ClassRecord:
    store: Store
    docket: Docket
    rubric: Rubric
    students: list[Student]

    @classmethod
    def load(cls, store: Store, docket_id: str) -> "ClassRecord":
        return cls(
            store, store.dockets.get(docket_id), store.dockets.rubric(docket_id), store.dockets.students(docket_id)
        )

    def reloaded(self) -> "ClassRecord":
        return self.load(self.store, self.docket.id)

    @cached_property
    def stems(self) -> list[str]:
        """Each student's name for a file."""
        return file_stems(student.name for student in self.students)

    @cached_property
    def labels(self) -> dict[str, str]:
        """A short name for each student, by its id. Namesakes are numbered in the roster's order."""
        return told_apart({student.id: shorten(student.name, _LONGEST_LABEL) for student in self.students})

    @cached_property
    def grades(self) -> list[CriterionGrade]:
        return [grade for student in self.students if student.scorecard for grade in student.scorecard.grades]

    @property
    def open_flags(self) -> int:
        return sum(needs_review(grade) and grade.final_score is not None for grade in self.grades)

    @property
    def unscored(self) -> int:
        """Criteria, over all the verdicts."""
        return sum(grade.final_score is None for grade in self.grades)

    @property
    def ungraded(self) -> list[Student]:
        """Those with no verdict, or with something unscored."""
        return [
            student for student in self.students if not student.scorecard or student.scorecard.overall_score is None
        ]

    def verdicts(self) -> Iterator[tuple[str, Verdict]]:
        """Each verdict with its name for a file, one at a time."""
        for stem, student in zip(self.stems, self.students, strict=True):
            if student.hearing and (verdict := self.store.hearings.verdict(student.hearing.id)):
                yield stem, verdict


def needs_review(grade: CriterionGrade) -> bool:
    return grade.final_score is None or (grade.flagged and not grade.reviewed)


def zipped(files: Iterable[tuple[str, str]]) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files:
            archive.writestr(name, text)
    return saved.getvalue()
