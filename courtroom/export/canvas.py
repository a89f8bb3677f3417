"""Canvas's gradebook export: `Student, ID, [SIS User ID, SIS Login ID], Section`, and then the assignments."""

import re
from decimal import Decimal

from courtroom.errors import CourtroomError
from courtroom.export.gradebook import Gradebook, GradeColumn, Person
from courtroom.export.names import folded
from courtroom.tables import Sheet, TableExcerpt, parse_number

_NAMES = {"student", "studentname", "firstname", "lastname"}
_LOGINS = {"sisloginid", "integrationid"}
_CODES = {"id", "sisuserid", *_LOGINS}
_ABOUT_THE_STUDENT = {*_NAMES, *_CODES, "rootaccount", "section"}
_ASSIGNMENT = re.compile(r".*\(\d+\)", re.DOTALL)  # Canvas finds an assignment by this id.
_PASS_OR_FAIL = {"complete", "incomplete", "pass", "fail"}


def read_canvas(name: str, sheet: Sheet) -> Gradebook | None:
    """None if it is not Canvas's."""
    for start, row in enumerate(sheet.rows):
        titles = ["".join(folded(title)) for title in row]
        if "id" in titles and "section" in titles and {"student", "studentname", "lastname"} & set(titles):
            return _gradebook(name, sheet, start, titles)
    return None


def _gradebook(name: str, sheet: Sheet, start: int, titles: list[str]) -> Gradebook:
    names, logins, codes, sis_ids = (_places(titles, wanted) for wanted in (_NAMES, _LOGINS, _CODES, {"sisuserid"}))
    people: list[Person] = []
    possible = None
    for number, row in list(enumerate(sheet.rows))[start + 1 :]:
        if any(row[at] for at in codes) and row != sheet.rows[start]:
            person = Person(
                name=", ".join(row[at] for at in names),
                id=row[sis_ids[0]] if sis_ids else "",
                codes=tuple(row[at] for at in logins),
                own_number=row[titles.index("id")],
                row=number,
            )
            people.append(person)
        elif folded(row[names[0]]) == ["points", "possible"]:
            possible = number
        elif possible is None and not people and any(parse_number(cell) is not None for cell in row):
            possible = number  # In another language it is still above the students, with no id and with numbers.

    columns = []
    for index, title in enumerate(sheet.rows[start]):
        if _ASSIGNMENT.fullmatch(title):
            maximum = None if possible is None else parse_number(sheet.rows[possible][index])
            columns.append(_column(index, title, maximum, [sheet.rows[person.row][index] for person in people]))
    if not columns:
        raise CourtroomError(
            f"{name} has no assignment. Make the assignment in Canvas, and export the gradebook again."
        )
    figures = " ".join(row[column.index] for row in sheet.rows[start + 1 :] for column in columns)
    frame = TableExcerpt(frozenset({start, possible or start}), frozenset(_places(titles, _ABOUT_THE_STUDENT)))
    return Gradebook(sheet, people, columns, bool(re.search(r"\d,\d\d?\b(?![.,])", figures)), frame)


def _places(titles: list[str], wanted: set[str]) -> list[int]:
    """The first column of each title, since an instructor's own column of notes may have the same one."""
    return sorted(titles.index(title) for title in wanted if title in titles)


def _column(index: int, title: str, maximum: Decimal | None, grades: list[str]) -> GradeColumn:
    """Canvas exports a pass as full marks, so a column with no part marks may be pass/fail without saying so."""
    is_pass_fail = any(grade.casefold() in _PASS_OR_FAIL for grade in grades)
    has_part_marks = any(parse_number(grade) not in (None, 0, maximum) for grade in grades)
    return GradeColumn(index, title, maximum, is_pass_fail, may_be_pass_fail=not (is_pass_fail or has_part_marks))
