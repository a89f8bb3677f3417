"""Filling in a gradebook that the instructor downloaded. Only the grades change."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from courtroom.export.names import name_key
from courtroom.justice.arithmetic import exact, rounded
from courtroom.store.dockets import Entry, Seat
from courtroom.tables import Sheet, with_numbers

_TAKEN = "Another student of the class matches the same row."
_SHORTEST_SURE_ID = 4
_NO_GRADE = {"EX": "Excused in the gradebook.", "N/A": "The gradebook does not give this student the assignment."}


@dataclass(frozen=True)
class Person:
    row: int
    name: str
    codes: tuple[str, ...]  # Ids, logins and e-mail addresses.
    locked: bool = False


@dataclass(frozen=True)
class GradeColumn:
    index: int
    title: str
    maximum: Decimal | None


@dataclass(frozen=True)
class Gradebook:
    sheet: Sheet
    people: list[Person]
    columns: list[GradeColumn]  # Those that can take a grade.
    decimal_comma: bool


@dataclass(frozen=True)
class Line:
    """What the gradebook gets for one student of the class."""

    seat: Seat
    person: Person | None
    matched_by: str = ""
    before: str = ""
    grade: str | None = None
    why_not: str = ""


@dataclass(frozen=True)
class Filling:
    book: Gradebook
    column: GradeColumn
    lines: list[Line]

    @property
    def strangers(self) -> list[Person]:
        """Those in the gradebook who were matched to nobody in the class."""
        matched = {line.person for line in self.lines}
        return [person for person in self.book.people if person not in matched]

    def applied_to(self, name: str, data: bytes) -> bytes:
        grades = {(line.person.row, self.column.index): line.grade for line in self.lines if line.person and line.grade}
        return with_numbers(name, data, self.book.sheet, grades)


def fill(
    book: Gradebook, column: GradeColumn, seats: Sequence[Seat], maximum: Decimal, floor: Decimal = Decimal(0)
) -> Filling:
    """Each grade is the share earned times `maximum`. With a `floor`, the lowest score earns that share of it."""
    directory = _Directory(book.people)
    matches = [directory.find(seat.entry) for seat in seats]
    # Where two students claim one row, an id or an e-mail counts for more than a name.
    by_code = {person for person, how in matches if how != "name"}
    matches = [(None, _TAKEN) if how == "name" and person in by_code else (person, how) for person, how in matches]
    claims = Counter(person for person, _ in matches)
    lines = []
    for seat, (person, how) in zip(seats, matches, strict=True):
        if person is None or claims[person] > 1:
            lines.append(Line(seat, None, why_not=_TAKEN if person else how))
            continue
        before = book.sheet.rows[person.row][column.index]
        share = seat.scorecard.share_earned if seat.scorecard else None
        if why_not := "The gradebook has this grade locked." if person.locked else _NO_GRADE.get(before.upper()):
            lines.append(Line(seat, person, how, before, why_not=why_not))
        elif share is None:
            why_not = "Something is still unscored." if seat.scorecard else "There is no verdict."
            lines.append(Line(seat, person, how, before, why_not=why_not))
        else:
            grade = str(rounded((floor + (1 - floor) * exact(share)) * maximum, 2))
            lines.append(Line(seat, person, how, before, grade.replace(".", ",") if book.decimal_comma else grade))
    return Filling(book, column, lines)


class _Directory:
    def __init__(self, people: Sequence[Person]) -> None:
        self._by_code: dict[str, set[Person]] = defaultdict(set)
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            self._by_name[name_key(person.name)].add(person)
            for code in person.codes:
                self._by_code[_code_key(code)].add(person)
        self._by_code.pop("", None)
        self._by_name.pop("", None)

    def find(self, entry: Entry) -> tuple[Person | None, str]:
        """The person and what they were matched by, or nobody and why."""
        # GitHub Classroom's roster has an id or a login where the name would be.
        codes = {"id": entry.id, "e-mail": entry.email, "login": entry.student}
        found = {how: people for how, code in codes.items() if (people := self._by_code.get(_code_key(code)))}
        if named := self._by_name.get(name_key(entry.student)):
            found["name"] = named
        if not found:
            return None, "Not in the gradebook."
        agreed = set.intersection(*found.values())
        if len(agreed) != 1:
            return None, "More than one row of the gradebook matches."
        person = agreed.pop()
        # A short number can be a roster's own count, which meets a gradebook's id by chance.
        is_chance = list(found) == ["id"] and len(_code_key(entry.id)) < _SHORTEST_SURE_ID
        if is_chance and not set(name_key(entry.student).split()) & set(name_key(person.name).split()):
            return None, f"The id is that of {person.name}."
        return person, next(iter(found))


def _code_key(code: str) -> str:
    """A spreadsheet drops an id's leading zeros, and may add `.0`."""
    return re.sub(r"^0+(?=\d)|(?<=\d)\.0+$", "", code.casefold())
