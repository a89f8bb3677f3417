"""Moodle's grading worksheet. Its titles are in the course's language, so content can also tell its columns apart."""

import re

from courtroom.errors import CourtroomError
from courtroom.export.gradebook import Gradebook, GradeColumn, Person
from courtroom.export.names import folded
from courtroom.tables import Sheet, parse_number

_PARTICIPANT = re.compile(r"[^\d,;@]+\d+")  # "Participant 1234", where the number is Moodle's own and no student's id.
_TIME_OR_NEVER = re.compile(r"-|(?=.*\d{4}).{0,50}\d[:.h]\d\d.{0,10}")
# Under "Grade can be changed", in Moodle's most used languages.
_YES = {
    *folded("yes ja jah já oui sí sim da tak ano áno igen kyllä evet ya taip jā bai có oo ndiyo bəli"),
    *folded("да так иә ναι כן نعم بله بلی हाँ हां ใช่ はい 是 예 네"),
}
_NO = {
    *folded("no nein non nee nej nei não nie ne nem nu ei ez hayır tidak không hindi hapana xeyr"),
    *folded("нет не ні жоқ όχι לא لا خیر نه नहीं ไม่ ไม่ใช่ いいえ 否 아니오 아니요"),
}
_STALE = (
    "Moodle skips every row that was graded since this worksheet was downloaded, by an earlier import too. Download "
    "a new one for each import. Allowing Moodle to update those rows would also put this file's old feedback back."
)
_STALE_DATES = (
    " Moodle may not read this worksheet's translated dates, and then skips all who have a grade. Use English."
)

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
    codes = [index for index in others if holds_codes(cells[index], is_early=index < grade)]
    if named == english.get("status") and not any("@" in cell for column in cells for cell in column):
        raise CourtroomError(f"{name} names no student. In Moodle, reveal their identities, and download it again.")
    changeable = english.get("gradecanbechanged") or _changeable_column(name, cells, top)
    people = []
    for number, row in rows.items():
        person = Person(
            name=row[named],
            id=row[english["idnumber"]] if "idnumber" in english else "",
            codes=tuple(row[at] for at in codes),
            row=number,
            participant=re.sub(r"\D", "", row[first]),
            locked=changeable is not None and not _YES.issuperset(folded(row[changeable])),
        )
        people.append(person)
    maxima = set(map(parse_number, cells[top]))
    advice = _STALE if "maximumgrade" in english else _STALE + _STALE_DATES
    column = GradeColumn(grade, titles[grade], maxima.pop() if len(maxima) == 1 else None)
    decimal_comma = bool(re.search(r",\d\d?$", cells[top][0]))
    feedback = english.get("feedbackcomments") if "maximumgrade" in english else _feedback_column(titles, cells, top)
    return Gradebook(sheet, people, [column], decimal_comma, advice=advice, feedback_column=feedback)


def _feedback_column(titles: list[str], cells: Cells, top: int) -> int | None:
    """It is the last, right after the time of the last grading. Without it, that time is the last."""
    last = max(index for index, title in enumerate(titles) if title)
    is_time = [all(_TIME_OR_NEVER.fullmatch(cell) for cell in cells[index]) for index in (last - 1, last)]
    return last if last - 1 > top and is_time == [True, False] else None


def _maximum_column(cells: Cells, first: int) -> int | None:
    """The last column that holds one number throughout, after one that is empty or holds numbers."""
    for index in reversed(range(first + 3, len(cells))):
        is_constant = len(set(cells[index])) == 1 and parse_number(cells[index][0])
        if is_constant and all(parse_number(cell) is not None for cell in cells[index - 1] if cell):
            return index
    return None


def _changeable_column(name: str, cells: Cells, top: int) -> int | None:
    """It follows the maximum, or the marking workflow's state if there is one."""
    following = {index: {" ".join(folded(cell)) for cell in cells[index]} for index in range(len(cells))[top + 1 :][:2]}
    for index, answers in following.items():
        if answers & (_YES | _NO):
            return index
    for answers in following.values():
        if len(answers) == 2 and all(answer and not re.search(r"\d", answer) for answer in answers):
            raise CourtroomError(
                f"{name} may have locked grades, and its words for yes and no are not known. "
                "Set Moodle's language to English, and download it again."
            )
    return None


def holds_codes(cells: tuple[str, ...], is_early: bool) -> bool:
    """Ids stand before the grade and differ for everyone, unlike a status or a group. Addresses can be anywhere."""
    given = list(filter(None, cells))
    return all("@" in cell and " " not in cell for cell in given) or (is_early and len(set(given)) == len(given))
