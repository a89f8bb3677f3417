"""A table to entries. Its levels run across, or down the side, or it lists items with their points."""

from collections.abc import Iterator
from dataclasses import replace
from math import isclose

from courtroom.authoring.importing.columns import Columns, columns_of, header_place, is_second_header
from courtroom.authoring.importing.document import Block
from courtroom.authoring.importing.outline import Entry, prose
from courtroom.authoring.importing.vocabulary import TOTAL, is_level_name, plain_words, role_of
from courtroom.authoring.importing.worth import Line, read_header, read_line, worth_alone
from courtroom.errors import CourtroomError

_EMPTY = ("", "-", "--", "–", "—", "n/a")


def table_entries(block: Block) -> list[Entry]:
    filled = [number for number, row in enumerate(block.rows) if any(row)]
    used = [place for place in range(len(block.rows[0])) if any(row[place] for row in block.rows)]
    rows = [[block.rows[number][place] for place in used] for number in filled]
    bold = [row for number, row in zip(filled, rows, strict=True) if number in block.bold_rows]
    if len(used) < 2:
        return [Entry(read_line(row[0]), row[0]) for row in rows]
    start, has_header = header_place(rows)
    titles = [_title(row) for row in rows[:start]]
    header, body = (rows[start], rows[start + 1 :]) if has_header else ([""] * len(used), rows[start:])
    sources = [_written(header)]
    below = [""] * len(header)
    if has_header and body and is_second_header(body[0], header):
        below = body.pop(0)
        sources.append(_written(below))
    if body and has_header and all(title and _names_level(title) for title in header):  # Of the criterion above it.
        cells = ["\n".join(filter(None, column)) for column in zip(*body, strict=True)]
        levels = list(
            _levels(Columns(header, 0, levels=[(read_header(one), [n]) for n, one in enumerate(header)]), cells)
        )
        for level in levels:
            level.source = _written([level.label, f"{level.worth.most:g}" if level.worth else "", level.line.words])
        return titles + levels
    if _has_criteria_across(header, body):
        header, *body = map(list, zip(header, *body, strict=True))
        header[0], below, sources = "", [""] * len(header), [_written(header)]
    body = [row for row in body if row != header]
    if body and plain_words(header[0]) == "rubric name":  # As in Canvas's file.
        if len({row[0] for row in body if row[0]}) > 1:
            raise CourtroomError("it holds several rubrics. Keep the rows of one.")
        titles.append(_title(body[0][:1]))
    columns = columns_of(header, below, body)
    entries = _grouped(columns, body, bold)
    _mark_extras(entries)
    return [*titles, *(prose("", source) for source in sources if source), *entries]


def _written(row: list[str]) -> str:
    return " | ".join(" ".join(cell.split()) for cell in row if cell)


def _title(row: list[str]) -> Entry:
    return prose(_written(row), f"# {_written(row)}" if sum(map(bool, row)) == 1 else _written(row))


def _has_criteria_across(header: list[str], body: list[list[str]]) -> bool:
    side = [read_header(row[0]) for row in body]
    numbers = [line.worth.most for line in side if line.worth and not line.words]
    are_named = len(side) > 1 and all(is_level_name(line.name) or not line.words for line in side)
    is_index = len(numbers) == len(side) and role_of(header[0]) not in ("score", "points") and numbers[:2] == [1, 2]
    across = [title for title in header[1:] if title and role_of(title) is None and not _names_level(title)]
    return are_named and not is_index and len(across) > max(1, len(header) / 2 - 0.5)


def _names_level(title: str) -> bool:
    line = read_header(title)
    return not line.words or is_level_name(line.name)


def _grouped(columns: Columns, body: list[list[str]], bold: list[list[str]]) -> list[Entry]:
    """Rows go under the row or the cell that heads their group."""
    entries: list[Entry] = []
    group: Entry | None = None
    has_bold_groups = (
        not columns.levels and 0 < sum(row in bold and not _is_total(row) for row in body) <= len(body) / 2
    )
    for row in body:
        entry = _row_entry(columns, row)
        if columns.group is not None and (title := row[columns.group]) and not _is_total(row):
            if group is None or group.line != read_line(title):
                entries.append(group := Entry(read_line(title), is_row=True))
            if not entry.line.words and not entry.label:
                entry.line = replace(group.line, worth=entry.worth)
        elif not _is_total(row) and (sum(map(bool, row)) == 1 or (has_bold_groups and row in bold)):
            entries.append(group := entry)
            continue
        elif _is_total(row):
            group = None
        (group.children if group else entries).append(entry)
    return entries


def _is_total(row: list[str]) -> bool:
    words = [line.words for line in map(read_line, row) if line.words.lower() not in _EMPTY]
    return bool(TOTAL.search(words[0])) if len(words) == 1 else not words and not row[0]


def _row_entry(columns: Columns, row: list[str]) -> Entry:
    if _is_total(row):
        worths = [line.worth for line in map(read_line, row) if line.worth]
        total = Line("Total", "Total", "", max(worths, key=lambda worth: worth.most, default=None))
        return Entry(total, _written(row), is_row=True)
    line = read_line(row[columns.name])
    worth, weight = columns.worth_in(row, "points") or line.worth, columns.worth_in(row, "weight")
    if not worth and weight and weight.unit != "times":
        worth = weight
    detail = "\n".join(filter(None, (line.detail, *(row[place] for place in columns.described))))
    words = "\n".join(filter(None, (line.words, *(row[place] for place in columns.described))))
    # A cell's first line is all name, unless it runs on into a description.
    name = line.name if len(line.words) > 50 or "\n" in line.words else line.words
    detail = detail if name == line.name else words.removeprefix(name).strip()
    entry = Entry(Line(words, name, detail, worth), _written(row), is_row=True, weight=weight)
    entry.children = list(_levels(columns, row))
    if columns.is_pass_or_fail and detail:
        entry.children = [Entry(Line(detail, detail, ""), is_level=True, label="Met")]
        entry.line = Line(line.words, line.words, "")
    return entry


def _levels(columns: Columns, row: list[str]) -> Iterator[Entry]:
    cells = [[row[place] for place in places if row[place].lower() not in _EMPTY] for _, places in columns.levels]
    lines = [[read_line(cell) for cell in parts] for parts in cells]
    # Where only some cells hold a number, it is part of their words.
    have_own_values = all(any(line.worth for line in parts) for parts in lines if parts)
    for (title, _), written, parts in zip(columns.levels, cells, lines, strict=True):
        if not parts:
            continue
        alone = next(filter(None, map(worth_alone, written)), None)
        own = alone or next((line.worth for line in parts if line.worth and have_own_values), None)
        if alone or not own:
            texts = [cell for cell in written if not worth_alone(cell)]
        else:
            texts = [line.words for line in parts]
        label = title.words or (texts.pop(0) if len(texts) > 1 else "")
        words = "\n".join(texts)
        yield Entry(replace(read_line(words), words=words, worth=own or title.worth), is_level=True, label=label)


def _mark_extras(entries: list[Entry]) -> None:
    """What follows the grand total is not part of it."""
    totals = [place for place, entry in enumerate(entries) if entry.line.name == "Total" and entry.worth]
    if len(totals) != 1 or "sub" in entries[totals[0]].source.lower():
        return
    above = [entry.worth.most for entry in entries[: totals[0] + 1] if entry.worth]
    if isclose(sum(above), above[-1] * 2):
        for entry in entries[totals[0] + 1 :]:
            entry.is_extra = True
