"""Moodle's grading worksheet. Its titles are in the course's language, so content can also tell its columns apart."""

import re

from courtroom.errors import CourtroomError
from courtroom.export.gradebook import Gradebook, GradeColumn, Person
from courtroom.export.names import folded
from courtroom.tables import Sheet, parse_number

_PARTICIPANT = re.compile(r"[^\d,;@]+\d+")  # "Participant 1234", where the number is Moodle's own and no student's id.

Cells = list[tuple[str, ...]]  # Column by column.


def read_moodle(name: str, sheet: Sheet) -> Gradebook | None:
    """None if it is not Moodle's."""
    full = {number: row for number, row in enumerate(sheet.rows) if sum(map(bool, row)) > 2}
    if not full:
        return None
    leftmost = min(index for row in full.values() for index, cell in enumerate(row) if cell)
    first = next((row.index("Identifier") for row in full.values() if "Identifier" in row), leftmost)
    rows = {number: row for number, row in full.items() if _PARTICIPANT.fullmatch(row[first])}
    titles = next((row for number, row in reversed(full.items()) if rows and number < min(rows)), None)
    if titles is None:
        return None

    english = {"".join(folded(title)): index for index, title in enumerate(titles)}
    cells: Cells = list(zip(*rows.values(), strict=True))
    top = english.get("maximumgrade", _maximum_column(cells, first))
    if top is None:
        raise CourtroomError(f"{name} has no column for the maximum grade. In Moodle, the grade must be in points.")
    grade, named = english.get("grade", top - 1), english.get("fullname", first + 1)
    others = [index for index in range(len(titles)) if index not in (first, named, grade, top)]
    codes = [index for index in others if _holds_codes(cells[index], is_early=index < grade)]
    if named == english.get("status") and not any("@" in cell for column in cells for cell in column):
        raise CourtroomError(f"{name} names no student. In Moodle, reveal their identities, and download it again.")
    changeable = english.get("gradecanbechanged")
    people = [
        Person(number, row[named], tuple(row[at] for at in codes), changeable is not None and row[changeable] == "No")
        for number, row in rows.items()
    ]
    maxima = set(map(parse_number, cells[top]))
    column = GradeColumn(grade, titles[grade], maxima.pop() if len(maxima) == 1 else None)
    return Gradebook(sheet, people, [column], decimal_comma=bool(re.search(r",\d\d?$", cells[top][0])))


def _maximum_column(cells: Cells, first: int) -> int | None:
    """The last column that holds one number throughout, after one that is empty or holds numbers."""
    for index in reversed(range(first + 3, len(cells))):
        is_constant = len(set(cells[index])) == 1 and parse_number(cells[index][0])
        if is_constant and all(parse_number(cell) is not None for cell in cells[index - 1] if cell):
            return index
    return None


def _holds_codes(cells: tuple[str, ...], is_early: bool) -> bool:
    """Ids stand before the grade and differ for everyone, unlike a status or a group. Addresses can be anywhere."""
    given = list(filter(None, cells))
    return all("@" in cell and " " not in cell for cell in given) or (is_early and len(set(given)) == len(given))
