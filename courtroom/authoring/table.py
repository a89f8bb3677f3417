"""A rubric from a table with a row for each criterion and a column for each level."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath

from courtroom.authoring.editing import add_criterion, blank
from courtroom.authoring.scales import (
    Level,
    level_in_cell,
    number_in,
    order_of,
    score_for,
    value_in_header,
    worth_in_name,
)
from courtroom.errors import CourtroomError
from courtroom.records.rubric import Rubric, rubric_from
from courtroom.records.rubric.faults import shown
from courtroom.store.rubrics import Document
from courtroom.tables import read_sheets
from courtroom.text import decode

MOST_CRITERIA = 100
_ROLES = {
    "name": r"(assessment |grading )?(criteri(on|a)|dimensions?|category|aspect|component|skill|item)( name)?|name",
    "points": r"((max(imum)?|total|possible) )?(points?|pts|marks?)( (possible|available))?|max(imum)?( score)?|out of",
    "weight": r"weight(ing)?|multiplier",
    "description": r"(criteri(on|a) )?description|details|what to look for",
    "unused": r"id|no|nr|score|grade|comments?|notes?|feedback|total|unnamed \d+",
}
_TOTAL = re.compile(r"\b(sub)?totals?\b|^(sum|overall)( score| points)?:?$", re.IGNORECASE)
ABOUT_THE_REPORT = re.compile(r"\b(report|write-?up|writing(?!.*\b(tests|code)\b)|essay|paper)\b", re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"[\s|:-]*\|[\s|:-]*")
_SHAPE = "It needs a header, then a row for each criterion, with a column for each level."


@dataclass
class Imported:
    rubric: Rubric
    notes: list[str]  # Choices that were made for the instructor.


@dataclass
class _Columns:
    roles: dict[str, int]
    levels: dict[int, float | None]  # Each level's column, with the value in its header.
    header: list[str]
    only_ordered: bool = False  # The values are places from the worst, not points.

    @property
    def values(self) -> list[float]:
        return sorted(value for value in self.levels.values() if value is not None)

    @property
    def is_upside_down(self) -> bool:
        """Whether the numbers are ranks, as in "1 (Excellent)" and "3 (Poor)"."""
        valued = {place: value for place, value in self.levels.items() if value is not None}
        order, values = order_of([self.header[place] for place in valued]), list(valued.values())
        return order is not None and (order[-1] - order[0]) * (values[-1] - values[0]) < 0


@dataclass
class _Reading:
    source: str
    columns: _Columns
    document: Document
    notes: list[str] = field(default_factory=list)

    def refuse(self, row: int, problem: str) -> CourtroomError:
        return CourtroomError(f"Rubric {self.source}, row {row}: {problem}")


def import_table(name: str, data: bytes) -> Imported:
    """CSV, xlsx or Markdown. Of several sheets or tables, the first that holds a rubric."""
    errors = []
    for rows in _markdown_tables(name, data) or [sheet.rows for sheet in read_sheets(name, data)]:
        try:
            return _import(name, [(number, row) for number, row in enumerate(rows, 1) if any(row)])
        except CourtroomError as error:
            errors.append(error)
    raise errors[0]


def _markdown_tables(name: str, data: bytes) -> list[list[list[str]]]:
    """Each after as many empty rows as there are lines above it, so that a row's number is its line's."""
    lines = ("" if data.startswith(b"PK") else decode(data) or "").split("\n")
    tables = []
    for rule in (n for n, line in enumerate(lines) if n and "-" in line and _MARKDOWN_RULE.fullmatch(line)):
        end = next((n for n in range(rule, len(lines)) if "|" not in lines[n]), len(lines))
        header, dashes, *body = map(_markdown_cells, lines[rule - 1 : end])
        for number, row in enumerate([header, dashes, *body], rule):
            if any(row[len(dashes) :]):
                advice = r"Write a bar inside a cell as \|."
                raise CourtroomError(
                    f"Rubric {name}, line {number}: it has more cells than the table has columns. {advice}"
                )
        tables.append([*[[]] * (rule - 1), header, [], *((row + [""] * len(header))[: len(header)] for row in body)])
    return tables


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))
    plain = (re.sub(r"<br ?/?>", "\n", cell).replace("**", "").replace("\\|", "|").strip() for cell in cells)
    return [re.sub(r"^(__?|\*)([^_*]+)\1$", r"\2", cell) for cell in plain]


def _import(source: str, rows: list[tuple[int, list[str]]]) -> Imported:
    start = _header_place([row for _, row in rows])
    header, body = (rows[start][1], rows[start + 1 :]) if rows else ([], [])
    if body and _is_row_of_values(body[0][1], header):
        header = [f"{above} {below}".strip() for above, below in zip(header, body.pop(0)[1], strict=True)]
    if len(body) > MOST_CRITERIA:
        raise CourtroomError(f"Rubric {source} has over {MOST_CRITERIA} rows. {_SHAPE}")
    reading = _Reading(source, _columns(header, [row for _, row in body]), blank(PurePath(source).stem))
    if reading.columns.is_upside_down:
        problem = "the best level has the lowest number. Give each level its points, with the most for the best."
        raise reading.refuse(rows[start][0], problem)
    for number, row in body:
        if row != header:
            _add_row(reading, number, row)
    if not reading.document["dimensions"]:
        raise CourtroomError(f"Rubric {source} has no criteria. {_SHAPE}")
    return Imported(rubric_from(reading.document, source), list(dict.fromkeys(reading.notes)))


def _role(header: str) -> str | None:
    words = " ".join(re.findall(r"\w+", re.sub(r"\(\D*\)", "", header.lower()).replace("_", " ")))
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None if words else "unused")


def _header_place(rows: list[list[str]]) -> int:
    """Below any title: the first row that is about as full as the fullest, unless one names the criteria's column."""
    filled = [sum(map(bool, row)) for row in rows]
    full = next((place for place, count in enumerate(filled) if count >= max(2, max(filled) - 1)), 0)
    named = (place for place, row in enumerate(rows[: full + 2]) if filled[place] > 2 and "name" in map(_role, row))
    return next(named, full)


def _is_row_of_values(row: list[str], header: list[str]) -> bool:
    """A second line of the header, with each level's points under its name."""
    first = next((place for place, cell in enumerate(header) if cell), 0)
    cells = [cell for cell in row if cell and _role(cell) != "points"]
    is_unnamed = not row[0] or not row[first] or _role(row[0]) == "points"
    return is_unnamed and len(cells) > 1 and all(len(cell) < 16 and value_in_header(cell) is not None for cell in cells)


def _columns(header: list[str], body: list[list[str]]) -> _Columns:
    roles: dict[str, int] = {}
    # Beside a column of criteria, one of categories only groups them.
    for place, title in sorted(enumerate(header), key=lambda one: "criteri" not in one[1].lower()):
        if (role := _role(title)) and title:
            roles.setdefault(role, place)
    worded = (
        place for place in range(len(header)) if any(row[place] and number_in(row[place]) is None for row in body)
    )
    roles.setdefault("name", next((place for place in worded if place not in roles.values()), 0))
    places = [place for place in range(len(header)) if place != roles["name"] and _holds_levels(place, header, body)]
    values = {place: value_in_header(header[place]) for place in places}
    if sum(value is not None for value in values.values()) < 2 and (order := order_of([header[p] for p in places])):
        return _Columns(roles, dict(zip(places, order, strict=True)), header, only_ordered=True)
    return _Columns(roles, values, header)


def _holds_levels(place: int, header: list[str], body: list[list[str]]) -> bool:
    """One title, such as "Ratings", may be merged over several columns whose cells give their own points."""
    return _role(header[place]) is None if header[place] else any(level_in_cell(row[place]) for row in body)


def _add_row(reading: _Reading, number: int, row: list[str]) -> None:
    columns = reading.columns
    cells = {role: row[place] for role, place in columns.roles.items() if role != "unused"}
    name, _, detail = cells.pop("name").partition("\n")
    name, worth = worth_in_name(" ".join(name.split()))
    if worth and not cells.get("points"):
        cells["points"] = worth
    levels = [row[place] for place in columns.levels if row[place]]
    if not name and not levels:
        return
    if _TOTAL.search(name) and all(number_in(level) is not None for level in levels):
        reading.notes.append(f"Row {number}, {shown(name)}, was left out: it is taken to be a total.")
        return
    if not any(cells.values()) and not levels:
        reading.notes.append(f"Row {number}, {shown(name)}, was left out: it has no levels or points.")
        return
    if not name:
        raise reading.refuse(number, "it has levels, but no criterion's name.")
    criterion = add_criterion(reading.document, name)
    criterion["forensic_instruction"] = " ".join(f"{detail} {cells.get('description', '')}".split())
    if ABOUT_THE_REPORT.search(name):
        criterion["target_artifact"] = "pdf_report"
        reading.notes.append(f"{shown(name)} is taken to be about the report, by its name.")
    for role in ("points", "weight"):
        if written := cells.get(role):
            if not (amount := number_in(written)):
                problem = f"the {role} of {shown(name)} is {shown(written)}, not a plain number above 0, such as 2.5."
                raise reading.refuse(number, problem)
            # A percentage is the criterion's whole share, whatever its scale.
            is_share = role == "weight" and "%" in written + columns.header[columns.roles[role]]
            criterion["points" if is_share else role] = amount
    _add_levels(reading, criterion, *_levels(reading, number, row))


def _levels(reading: _Reading, number: int, row: list[str]) -> tuple[list[Level], bool]:
    """The row's levels, and whether their values are points."""
    columns = reading.columns
    cells = {place: row[place] for place in columns.levels if row[place].lower() not in ("", "-", "–", "—", "n/a")}
    own = [level for cell in cells.values() if (level := level_in_cell(cell))]
    if own and len(own) == len(cells):
        return own, True
    valued = [Level(value, cell) for place, cell in cells.items() if (value := columns.levels[place]) is not None]
    unvalued = [shown(columns.header[place]) for place in cells if columns.levels[place] is None]
    if unvalued and len(columns.values) < 2:
        advice = "Put each level's points in its header, as in 'Good (3)'."
        raise reading.refuse(number, f"nothing says what the level {unvalued[0]} is worth. {advice} {_SHAPE}")
    reading.notes += (f"The column {title} was left out: its header gives no points." for title in unvalued)
    if columns.values in ([1, 2, 3, 4, 5], [1, 3, 5]):  # The court's own scores.
        return [Level(level.value - 1, level.text) for level in valued], False
    return valued, not columns.only_ordered


def _add_levels(reading: _Reading, criterion: Document, levels: list[Level], are_points: bool) -> None:
    values = reading.columns.values or [0]
    top = max((level.value for level in levels), default=0) if are_points else values[-1] - values[0]
    if not top:
        return
    points = criterion.setdefault("points", top) if are_points else None
    texts: dict[int, list[str]] = {}
    for level in sorted(levels):
        score = score_for(level.value, top)
        texts.setdefault(score, []).append(" ".join(level.text.split()))
        if points == top and abs((earned := top * (score - 1) / 4) - level.value) > 0.005:
            reading.notes.append(
                f"Out of {top:g}, the level worth {level.value:g} becomes the score {score}, which earns {earned:g}."
            )
    criterion["levels"] = {str(score): " Or: ".join(filter(None, parts)) for score, parts in texts.items()}
