"""Canvas's gradebook export: `Student, ID, [SIS User ID, SIS Login ID], Section`, and then the assignments."""

import re
from itertools import chain, takewhile

from courtroom.errors import CourtroomError
from courtroom.export.gradebook import Gradebook, GradeColumn, Person
from courtroom.export.names import folded
from courtroom.tables import Sheet, parse_number

_CODES = {"id", "sisuserid", "sisloginid", "integrationid"}
_ASSIGNMENT = re.compile(r".*\(\d+\)", re.DOTALL)  # Canvas finds an assignment by this id.


def read_canvas(name: str, sheet: Sheet) -> Gradebook | None:
    """None if it is not Canvas's."""
    for start, row in enumerate(sheet.rows):
        titles = ["".join(folded(title)) for title in row]
        if "id" in titles and "section" in titles and {"student", "studentname", "lastname"} & set(titles):
            return _gradebook(name, sheet, start, titles)
    return None


def _gradebook(name: str, sheet: Sheet, start: int, titles: list[str]) -> Gradebook:
    names = [
        index for index, title in enumerate(titles) if title in ("student", "studentname", "firstname", "lastname")
    ]
    codes = [index for index, title in enumerate(titles) if title in _CODES]
    below = list(enumerate(sheet.rows))[start + 1 :]
    # "Points Possible", in whatever language: above the students, with no id and with numbers.
    heads = takewhile(lambda row: not any(row[index] for index in codes), (row for _, row in below))
    labelled = (row for _, row in below if folded(row[names[0]]) == ["points", "possible"])
    possible = next(chain(labelled, (row for row in heads if any(map(parse_number, row)))), [""] * len(titles))
    columns = [
        GradeColumn(index, title, parse_number(possible[index]))
        for index, title in enumerate(sheet.rows[start])
        if _ASSIGNMENT.fullmatch(title)
    ]
    if not columns:
        raise CourtroomError(
            f"{name} has no assignment. Make the assignment in Canvas, and export the gradebook again."
        )
    people = [
        Person(number, ", ".join(row[index] for index in names), tuple(row[index] for index in codes))
        for number, row in below
        if any(row[index] for index in codes) and row != sheet.rows[start]
    ]
    figures = " ".join(row[column.index] for _, row in below for column in columns)
    return Gradebook(sheet, people, columns, decimal_comma=bool(re.search(r"\d,\d\d?\b(?![.,])", figures)))
