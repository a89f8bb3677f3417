"""A table to entries. Its levels run across, or down the side, or it lists items with their points."""

from dataclasses import replace
from math import isclose

from courtroom.authoring.importing.columns import Columns, columns_of
from courtroom.authoring.importing.document import Block
from courtroom.authoring.importing.headers import header_place, is_second_header, names_level
from courtroom.authoring.importing.outline import Entry, prose
from courtroom.authoring.importing.rows import is_total, levels_in, row_entry, written
from courtroom.authoring.importing.vocabulary import is_level_name, plain_words, role_of
from courtroom.authoring.importing.worth import read_header, read_line, worth_alone
from courtroom.errors import CourtroomError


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
    sources = [written(header)]
    below = [""] * len(header)
    if has_header and body and is_second_header(body[0], header):
        below = body.pop(0)
        sources.append(written(below))
    if body and all(map(names_level, header)):
        return titles + _levels_of_the_heading(header, body)
    if len(body) == 1 and role_of(header[0]) in ("points", "score") and all(map(worth_alone, header[1:])):
        return [_title(row) for row in rows]  # It turns points into grades.
    if _has_criteria_across(header, body):
        header, *body = map(list, zip(header, *body, strict=True))
        header[0], below, sources = "", [""] * len(header), [written(header)]
    body = [row for row in body if row != header]
    if body and plain_words(header[0]) == "rubric name":  # As in Canvas's file.
        if len({row[0] for row in body if row[0]}) > 1:
            raise CourtroomError("it holds several rubrics. Keep the rows of one.")
        titles.append(_title(body[0][:1]))
    columns = columns_of(header, below, body)
    entries = _grouped(columns, body, bold)
    _mark_extras(entries)
    return [*titles, *(prose("", source) for source in sources if source), *entries]


def _title(row: list[str]) -> Entry:
    return prose(written(row), f"# {written(row)}" if sum(map(bool, row)) == 1 else written(row))


def _levels_of_the_heading(header: list[str], body: list[list[str]]) -> list[Entry]:
    columns = Columns(header, 0, levels=[(read_header(title), [place]) for place, title in enumerate(header)])
    levels = levels_in(columns, ["\n".join(filter(None, column)) for column in zip(*body, strict=True)])
    for level in levels:
        level.source = written([level.label, f"{level.worth.most:g}" if level.worth else "", level.line.words])
    return levels


def _has_criteria_across(header: list[str], body: list[list[str]]) -> bool:
    side = [read_header(row[0]) for row in body]
    numbers = [line.worth.most for line in side if line.worth and not line.words]
    are_named = len(side) > 1 and all(is_level_name(line.name) or not line.words for line in side)
    counts = [line.worth.most for line in side if line.worth and line.worth.unit == "numbering"]
    are_named |= len(counts) == len(side) > 2 and (counts[0] > counts[-1] or role_of(header[0]) == "score")
    is_index = len(numbers) == len(side) and role_of(header[0]) not in ("score", "points") and numbers[:2] == [1, 2]
    across = [title for title in header[1:] if title and role_of(title) is None and not names_level(title)]
    return are_named and not is_index and len(across) > max(1, len(header) / 2 - 0.5)


def _grouped(columns: Columns, body: list[list[str]], bold: list[list[str]]) -> list[Entry]:
    """Rows go under the row or the cell that heads their group."""
    entries: list[Entry] = []
    group: Entry | None = None
    has_bold_groups = not columns.levels and 0 < sum(row in bold and not is_total(row) for row in body) <= len(body) / 2
    for row in body:
        entry = row_entry(columns, row)
        is_alone = sum(map(bool, row)) == 1 and not columns.is_to_tick
        if columns.group is not None and (title := row[columns.group]) and not is_total(row):
            if group is None or group.line != read_line(title):
                entries.append(group := Entry(read_line(title), is_row=True))
            if not entry.line.words and not entry.label:
                entry.line = replace(group.line, worth=entry.worth)
        elif not is_total(row) and (is_alone or (has_bold_groups and row in bold)):
            entries.append(group := entry)
            continue
        elif is_total(row):
            group = None
        (group.children if group else entries).append(entry)
    return entries


def _mark_extras(entries: list[Entry]) -> None:
    """What follows the grand total is not part of it."""
    totals = [place for place, entry in enumerate(entries) if entry.line.name == "Total" and entry.worth]
    if len(totals) != 1 or "sub" in entries[totals[0]].source.lower():
        return
    above = [entry.worth.most for entry in entries[: totals[0] + 1] if entry.worth]
    if isclose(sum(above), above[-1] * 2):
        for entry in entries[totals[0] + 1 :]:
            entry.is_extra = True
