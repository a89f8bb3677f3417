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
from courtroom.store.classes import Docket, Student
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
    def hand_ins(self) -> list[Student]:
        """One student for each hand-in: whoever is alone, and the first member of each team. See `Student.title`."""
        firsts: dict[str, Student] = {}
        for student in self.students:
            firsts.setdefault(student.team_key or student.id, student)
        return list(firsts.values())

    def teammates(self, student: Student) -> list[Student]:
        """With the student too."""
        return [one for one in self.students if one.team_key == student.team_key] if student.team_key else [student]

    @cached_property
    def titles(self) -> dict[str, str]:
        """A short name for each of `hand_ins`, by its id."""
        return told_apart({student.id: shorten(student.title, _LONGEST_LABEL) for student in self.hand_ins})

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
        return [grade for student in self.hand_ins if student.scorecard for grade in student.scorecard.grades]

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


def with_commits_left_out(record: ClassRecord) -> list[Student]:
    """Those who pushed after their deadline, and after any allowance for late work."""
    newest = ((student, student.late or student.on_time) for student in record.hand_ins)
    return [student for student, hearing in newest if hearing and hearing.filing and hearing.filing.has_later_commits]


def needs_review(grade: CriterionGrade) -> bool:
    return grade.final_score is None or (grade.flagged and not grade.reviewed)


def zipped(files: Iterable[tuple[str, str]]) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files:
            archive.writestr(name, text)
    return saved.getvalue()
