"""Moodle's export of a whole course's gradebook: who each student is, the grade items, and when it was downloaded."""

import re

from courtroom.export.gradebook import Gradebook, GradeColumn, Person
from courtroom.export.moodle import holds_codes
from courtroom.export.names import folded
from courtroom.tables import Sheet, TableExcerpt, parse_number

_ITEM = re.compile(r"(?P<name>.+)[(（](?P<form>[^()（）]+)[)）]", re.DOTALL)  # "Assignment: Project (Real)"
_OTHER_FORMS = {"percentage", "letter", "feedback"}
_DOWNLOADED_AT = re.compile(r"1\d{9}(\.0)?")  # In seconds since 1970.
_ADVICE = (
    "In Moodle, open Grades, Import. Map the students by e-mail or ID number, and map the one grade column to its "
    "item. The grade then overrides the assignment's own. Leave 'Force import' off, so that newer grades are kept."
)


def read_moodle_course(sheet: Sheet) -> Gradebook | None:
    """None if it is not such a file."""
    for start, titles in enumerate(sheet.rows):
        if sum(map(bool, titles)) > 2 and any(map(_ITEM.fullmatch, titles)):
            return _gradebook(sheet, start)
    return None


def _gradebook(sheet: Sheet, start: int) -> Gradebook | None:
    titles = sheet.rows[start]
    english = {"".join(folded(title)): index for index, title in enumerate(titles)}
    rows = {at: row for at, row in enumerate(sheet.rows) if at > start and sum(map(bool, row)) > 2 and row != titles}
    if not rows:
        return None
    cells = list(zip(*rows.values(), strict=True))
    items = {index: item for index, title in enumerate(titles) if (item := _ITEM.fullmatch(title))}
    others = [index for index, title in enumerate(titles) if title and index not in items]
    stamps = [at for at in others if at > max(items) and all(map(_DOWNLOADED_AT.fullmatch, cells[at]))]
    names = [english[title] for title in ("firstname", "lastname", "surname") if title in english]
    if not (stamps or names) or not any(":" in item["name"] or stamps for item in items.values()):
        return None
    names = names or others[:2]
    own_id = [english["idnumber"]] if "idnumber" in english else []
    # In English the titles tell. Otherwise a department that differs for everyone could pass for an id.
    codes = [english[title] for title in ("emailaddress", "username") if title in english]
    if not codes:
        rest = [at for at in others if at not in names + stamps]
        codes = [at for at in rest if any(cells[at]) and holds_codes(cells[at], is_early=at < min(items))]
    people = [
        Person(
            name=" ".join(row[at] for at in names),
            id="".join(row[at] for at in own_id),
            codes=tuple(row[at] for at in codes),
            row=number,
        )
        for number, row in rows.items()
    ]
    columns = [GradeColumn(at, titles[at], None) for at, item in items.items() if _takes_points(item, cells[at])]
    if not columns:
        return None
    decimal_comma = any(re.search(r"\d,\d+$", cell) for at in items for cell in cells[at])
    # An empty cell erases a grade. By the time of the download, Moodle can tell what was graded since.
    frame = TableExcerpt(frozenset({start}), frozenset(names + own_id + codes + stamps))
    return Gradebook(sheet, people, columns, decimal_comma, frame, _ADVICE)


def _takes_points(item: re.Match[str], cells: tuple[str, ...]) -> bool:
    """A total is worked out by Moodle. An activity's name follows its kind and a colon, and may end in any word."""
    is_total = ":" not in item["name"] and folded(item["name"])[-1:] == ["total"]
    holds_points = all(cell in ("", "-") or parse_number(cell) is not None for cell in cells)
    return holds_points and not is_total and item["form"].strip().casefold() not in _OTHER_FORMS
