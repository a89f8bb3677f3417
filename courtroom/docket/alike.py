"""Students with the same evidence on a criterion, whom one decision can settle."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from courtroom.docket.review import Queue
from courtroom.docket.statistics import grade_of
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord
from courtroom.hearing import settle
from courtroom.justice.corrections import last_word
from courtroom.records.verdict import Correction
from courtroom.store.classes import Student


@dataclass(frozen=True)
class Precedent:
    """A score that a grader set, and the students with the same evidence on whom nobody has decided."""

    student: Student
    decision: Correction
    alike: list[Student]


class Decisions:
    """The score or acceptance that stands on one criterion, for each hand-in of a class."""

    def __init__(self, record: ClassRecord, criterion_id: str) -> None:
        self.record, self.criterion_id = record, criterion_id
        self.grades = {one.id: grade for one in record.hand_ins if (grade := grade_of(one, criterion_id))}
        self._students = {student.id: student for student in record.hand_ins}
        hearings = {one.hearing.id: one.id for one in record.hand_ins if one.hearing and one.id in self.grades}
        logs = record.store.corrections.about(criterion_id, record.rubric.identity)
        standing = {key: last_word(logs.get(hearing_id, ()), criterion_id) for hearing_id, key in hearings.items()}
        self._standing = {key: entry for key, entry in standing.items() if entry}

    def latest_precedent(self, grader: str) -> Precedent | None:
        """None if this grader's latest score has no like left, or its evidence has since changed."""
        own = {
            key: one for key, one in self._standing.items() if (one.kind, one.by, one.like) == ("score", grader, None)
        }
        key = max(own, key=lambda key: own[key].number, default=None)
        if key is None or not (alike := self._undecided_like(key)):
            return None
        return Precedent(self._students[key], own[key], alike)

    def latest_repeats(self, grader: str) -> list[tuple[Student, Correction]]:
        """Those that still stand of the last group that this grader settled."""
        repeats = [(self._students[key], one) for key, one in self._standing.items() if one.like and one.by == grader]
        latest = max((entry for _, entry in repeats), key=lambda entry: entry.number, default=None)
        return [(student, entry) for student, entry in repeats if latest and entry.like == latest.like]

    def uneven_groups(self) -> list[Queue]:
        """Those whose evidence is the same, and whose scores are not."""
        groups: dict[str, Queue] = {}
        for key, grade in self.grades.items():
            if grade.likeness and grade.number is not None:
                groups.setdefault(grade.likeness, []).append((self._students[key], grade))
        return [group for group in groups.values() if len({grade.number for _, grade in group}) > 1]

    def repeat(self, precedent: Precedent, chosen: Collection[str], reason: str) -> list[Student]:
        """Gives those that it settled. It passes over whoever was decided on, or heard again, since they were shown."""
        store, source = self.record.store, precedent.student.id
        entry = precedent.decision.model_copy(update={"reason": settle.required_reason(reason)})
        with store.database.transaction():
            now = self._reloaded()
            if now._standing.get(source) != precedent.decision or not now._is_as_in(self, source):
                raise CourtroomError("Nothing was saved: the score that you were repeating has changed.")
            undecided = {student.id for student in now._undecided_like(source) if now._is_as_in(self, student.id)}
            settled = [student for student in precedent.alike if student.id in undecided and student.id in chosen]
            for student in settled:
                assert student.hearing
                settle.repeat(store, student.hearing.id, entry)
        return settled

    def undo(self, repeats: Sequence[tuple[Student, Correction]]) -> int:
        """Gives how many it undid. A score that someone has set or accepted since stays."""
        store = self.record.store
        with store.database.transaction():
            now = self._reloaded()
            undone = [(now._students[one.id], entry) for one, entry in repeats if now._standing.get(one.id) == entry]
            for student, entry in undone:
                assert student.hearing
                settle.undo(store, student.hearing.id, entry.number)
        return len(undone)

    def _undecided_like(self, key: str) -> list[Student]:
        grade = self.grades[key]
        if not (grade.likeness and grade.reviewed):
            return []
        alike = (other for other, theirs in self.grades.items() if theirs.likeness == grade.likeness)
        return [self._students[other] for other in alike if other not in self._standing]

    def _is_as_in(self, earlier: "Decisions", key: str) -> bool:
        now, then = self._students[key].hearing, earlier._students[key].hearing
        return bool(now and then and now.id == then.id and self.grades[key] == earlier.grades[key])

    def _reloaded(self) -> "Decisions":
        return Decisions(self.record.reloaded(), self.criterion_id)
