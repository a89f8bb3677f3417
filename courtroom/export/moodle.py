"""Moodle's grading worksheet. Its titles are in the course's language, so content tells its columns apart."""

import re

from courtroom.errors import CourtroomError
from courtroom.export.gradebook import Gradebook, GradeColumn, Person, parse_number
from courtroom.export.names import folded
from courtroom.tables import Sheet

_PARTICIPANT = re.compile(r"[^\d,;@]+\d+")  # "Participant 1234", where the number is Moodle's own and no student's id.


def read_moodle(name: str, sheet: Sheet) -> Gradebook | None:
    """None if it is not Moodle's."""
    first = min(index for row in sheet.rows for index, cell in enumerate(row) if cell)
    full = [(number, row) for number, row in enumerate(sheet.rows) if sum(map(bool, row)) > 2]
    rows = {number: row for number, row in full if _PARTICIPANT.fullmatch(row[first])}
    titles = next((row for number, row in reversed(full) if rows and number < min(rows)), None)
    if titles is None:
        return None
    plain = ["".join(folded(title)) for title in titles]
    cells = list(zip(*rows.values(), strict=True))
    top = plain.index("maximumgrade") if "maximumgrade" in plain else _maximum_column(cells, first)
    if top is None:
        raise CourtroomError(f"{name} has no column for the maximum grade. The assignment must be graded in points.")
    grade = plain.index("grade") if "grade" in plain else top - 1
    named = plain.index("fullname") if "fullname" in plain else first + 1
    # An id or an address is different for everyone who has one, unlike a status or a group.
    given = {
        index: list(filter(None, cells[index]))
        for index in range(first + 1, len(titles))
        if index not in (named, grade, top)
    }
    codes = [
        index
        for index, texts in given.items()
        if len(set(texts)) == len(texts) and (index < grade or "@" in "".join(texts))
    ]
    changeable = plain.index("gradecanbechanged") if "gradecanbechanged" in plain else None
    people = [
        Person(
            number,
            row[named],
            tuple(row[index] for index in codes),
            bool(changeable and row[changeable].lower() == "no"),
        )
        for number, row in rows.items()
    ]
    maxima = set(map(parse_number, cells[top]))
    column = GradeColumn(grade, titles[grade], maxima.pop() if len(maxima) == 1 else None)
    return Gradebook(sheet, people, [column], decimal_comma=bool(re.search(r",\d\d?$", cells[top][0])))


def _maximum_column(cells: list[tuple[str, ...]], first: int) -> int | None:
    """The last column that holds one number throughout, after one that is empty or holds numbers."""
    for index in reversed(range(first + 3, len(cells))):
        is_constant = len(set(cells[index])) == 1 and parse_number(cells[index][0])
        if is_constant and all(parse_number(cell) is not None for cell in cells[index - 1] if cell):
            return index
    return None
