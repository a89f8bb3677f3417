"""One row of a table, as an entry with its levels."""

import re
from dataclasses import replace

from courtroom.authoring.importing.columns import Columns
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import TOTAL
from courtroom.authoring.importing.worth import Line, Worth, read_header, read_line, worth_alone
from courtroom.records.rubric.faults import shown

_NO_LEVEL = ("-", "--", "–", "—", "n/a")
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,])[1-9][.,]000\b")
_LONGEST_WHOLE_NAME = 50


def written(row: list[str]) -> str:
    return " | ".join(" ".join(cell.split()) for cell in row if cell)


def is_total(row: list[str]) -> bool:
    words = [line.words for line in map(read_line, row) if line.words and line.words.lower() not in _NO_LEVEL]
    return bool(TOTAL.search(words[0])) if len(words) == 1 else not words and not row[0]


def row_entry(columns: Columns, row: list[str]) -> Entry:
    if is_total(row):
        worths = [line.worth for line in map(read_line, row) if line.worth]
        total = Line("Total", "Total", "", max(worths, key=lambda worth: worth.most, default=None))
        return Entry(total, written(row), is_row=True)
    own = read_line(row[columns.name])
    weight = columns.worth_in(row, "weight")
    worth = columns.worth_in(row, "points") or own.worth or (weight if weight and weight.unit != "times" else None)
    # A short cell is all name, though it has a colon.
    is_whole = len(own.words) <= _LONGEST_WHOLE_NAME and "\n" not in own.words
    name, detail = (own.words, "") if is_whole or columns.is_pass_or_fail else (own.name, own.detail)
    described = "\n".join(filter(None, (row[place] for place in columns.described)))
    entry = Entry(Line(own.words, name, detail, worth), written(row), is_row=True, weight=weight)
    entry.doubt = _doubt(columns, row)
    if columns.is_pass_or_fail and described:
        entry.children = [Entry(Line(described, described, ""), is_level=True, label="Met")]
        return entry
    entry.line = Line(f"{own.words}\n{described}".strip(), name, f"{detail}\n{described}".strip(), worth)
    entry.children = levels_in(columns, row)
    entry.is_extra = columns.is_to_tick and len(entry.children) == 1  # Only the level above full marks is open.
    return entry


def _doubt(columns: Columns, row: list[str]) -> str:
    """About a cell that should hold the criterion's points or weight, and is not one plain number."""
    name = shown(row[columns.name])
    for role, place in columns.numbers.items():
        cell, line = row[place], read_header(row[place])
        if not line.worth and levels_in(columns, row):
            return f"{name} has no number for its {role}, so its levels count as they are written."
        is_unclear = _THOUSANDS_OR_DECIMALS.search(cell) or (role == "points" and re.search(r"\d", line.words))
        if line.worth and is_unclear:
            return f"For the {role} of {name}, {shown(cell)} was read as {line.worth.most:g}."
    return ""


def levels_in(columns: Columns, row: list[str]) -> list[Entry]:
    filled = []
    for title, places in columns.levels:
        cells = [row[place] for place in places if row[place] and row[place].lower() not in _NO_LEVEL]
        if columns.is_to_tick and row[places[0]].lower() != "n/a":
            filled.append((title, [""]))
        elif cells:
            filled.append((title, cells))
    # Where only some cells hold a number, it is part of their words.
    have_own_values = all(any(read_line(cell).worth for cell in cells) for _, cells in filled)
    levels = []
    for title, cells in filled:
        worth, texts = _worth_and_texts(cells, have_own_values)
        label = title.words or (texts.pop(0) if len(texts) > 1 else "")
        words = "\n".join(texts)
        levels.append(
            Entry(replace(read_line(words), words=words, worth=worth or title.worth), is_level=True, label=label)
        )
    return levels


def _worth_and_texts(cells: list[str], has_own_value: bool) -> tuple[Worth | None, list[str]]:
    alone = next(filter(None, map(worth_alone, cells)), None)
    if alone or not has_own_value:
        return alone, [cell for cell in cells if not worth_alone(cell)]
    lines = [read_line(cell) for cell in cells]
    return next(line.worth for line in lines if line.worth), [line.words for line in lines]
