"""Filling in a gradebook that the instructor downloaded."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from courtroom.export.identity import Directory, Identity
from courtroom.records.arithmetic import rounded
from courtroom.store.classes import Student
from courtroom.tables import Sheet, TableExcerpt, with_cells

_TAKEN = "Another student of the class matches the same row."
_NO_GRADE = {"EX": "Excused in the gradebook.", "N/A": "The gradebook does not give this student the assignment."}
_MAY_BE_PASS_FAIL = (
    "The file does not say whether this assignment is Complete/Incomplete. If it is, give a pass mark: "
    "any grade above 0 would count as complete."
)
_FLOAT_PLACES = 9  # A share is stored as a float, and a twelfth of 1.5 must still round up to 0.13.


@dataclass(frozen=True, kw_only=True)
class Person(Identity):
    row: int
    locked: bool = False
    participant: str = ""  # In a Moodle worksheet: the number that a feedback file's name must have.


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    maximum: Decimal | None
    is_pass_fail: bool = False  # As far as the file shows.
    may_be_pass_fail: bool = False

    def own_full_marks(self, pass_mark: Decimal | None) -> Decimal | None:
        """None if they have to be asked for. Only a pass/fail assignment can be graded when it is worth nothing."""
        return self.maximum if self.maximum or self.is_pass_fail or pass_mark else None


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    people: list[Person]
    columns: list[GradeColumn]  # Those that can take a grade.
    decimal_comma: bool
    # For a system that imports every cell, so that an old download would undo what was entered since: the titles and
    # the columns of names and ids. They go back with the filled cells, and nothing else does.
    frame: TableExcerpt | None = None
    advice: str = ""  # What to know before any import.
    feedback_column: int | None = None


@dataclass(frozen=True)
class GradeLine:
    """What the gradebook gets for one student of the class."""

    student: Student
    person: Person | None
    matched_by: str = ""
    before: str = ""
    grade: str | None = None
    why_not: str = ""


@dataclass(frozen=True)
class Filling:
    book: Gradebook
    column: GradeColumn
    lines: list[GradeLine]
    advice: str

    @property
    def strangers(self) -> list[Person]:
        """Those in the gradebook who were matched to nobody in the class."""
        matched = {line.person for line in self.lines}
        return [person for person in self.book.people if person not in matched]

    def applied_to(self, name: str, data: bytes, feedback: Mapping[tuple[int, int], str] | None = None) -> bytes:
        grades = {(line.person.row, self.column.index): line.grade for line in self.lines if line.person and line.grade}
        frame = self.book.frame
        excerpt = frame and TableExcerpt(frame.rows | {row for row, _ in grades}, frame.columns | {self.column.index})
        return with_cells(name, data, self.book.sheet, {**grades, **(feedback or {})}, excerpt)


def fill(
    book: Gradebook,
    column: GradeColumn,
    students: Sequence[Student],
    maximum: Decimal,
    floor: Decimal = Decimal(0),
    pass_mark: Decimal | None = None,
) -> Filling:
    """Each grade is the share earned times `maximum`. With a `floor`, the lowest score earns that share of it.

    With a `pass_mark`, that share or more earns all of it, and less earns nothing.
    """
    lines = []
    for line in _matched(book, column, students):
        card, share = line.student.scorecard, line.student.share_from(floor)
        if line.why_not:
            lines.append(line)
        elif share is None:
            lines.append(replace(line, why_not="Something is still unscored." if card else "There is no verdict."))
        else:
            if pass_mark is not None:
                share = Decimal(rounded(share, _FLOAT_PLACES) >= pass_mark)
            if column.is_pass_fail and share not in (0, 1):
                lines.append(replace(line, why_not="The column is pass/fail, and no pass mark was given."))
            else:
                lines.append(replace(line, grade=_written(share, maximum, book.decimal_comma)))
    advice = _MAY_BE_PASS_FAIL if column.may_be_pass_fail and pass_mark is None else book.advice
    return Filling(book, column, lines, advice)


def _matched(book: Gradebook, column: GradeColumn, students: Sequence[Student]) -> list[GradeLine]:
    """Each student's row, with the reason if it can take no grade."""
    directory = Directory(book.people)
    matches = [directory.find(student.entry) for student in students]
    # Where two students claim one row, an id or an e-mail counts for more than a name.
    by_code = {place for place, how in matches if how != "name"}
    matches = [(None, _TAKEN) if how == "name" and place in by_code else (place, how) for place, how in matches]
    claims = Counter(place for place, _ in matches)
    lines = []
    for student, (place, how) in zip(students, matches, strict=True):
        if place is None or claims[place] > 1:
            lines.append(GradeLine(student, None, why_not=how if place is None else _TAKEN))
            continue
        person = book.people[place]
        before = book.sheet.rows[person.row][column.index].removesuffix("-")  # Moodle's sign for no grade.
        why_not = "The gradebook has this grade locked." if person.locked else _NO_GRADE.get(before.upper(), "")
        lines.append(GradeLine(student, person, how, before, why_not=why_not))
    return lines


def _written(share: Decimal, maximum: Decimal, decimal_comma: bool) -> str:
    if not maximum:  # Canvas reads a pass from the number, unless the assignment is worth no points.
        return "complete" if share else "incomplete"
    grade = str(rounded(rounded(share * maximum, _FLOAT_PLACES), 2))
    return grade.replace(".", ",") if decimal_comma else grade
