"""Where a table's header is. It may have titles above it, or two rows, or be missing."""

from courtroom.authoring.importing.vocabulary import is_level_name, role_of
from courtroom.authoring.importing.worth import read_header, read_line, worth_alone

_LONGEST_LABEL = 30


def header_place(rows: list[list[str]]) -> tuple[int, bool]:
    """The first row below any titles, and whether it is a header."""
    filled = [sum(map(bool, row)) for row in rows]
    full = next((place for place, count in enumerate(filled) if count >= max(2, max(filled) / 2)), 0)
    named = (place for place, row in enumerate(rows[: full + 8]) if filled[place] > 1 and _is_surely_header(row))
    has_empty_corner = len(rows[full]) > 2 and not rows[full][0] and all(rows[full][1:])
    start = full if has_empty_corner and not full else next(named, full)
    first = rows[start]
    numbers = [place for place, cell in enumerate(first) if worth_alone(cell)]
    is_like_the_rest = any(worth_alone(row[place]) for row in rows[start + 1 :][:3] for place in numbers)
    has_levels = sum(bool(read_line(cell).worth and len(cell) > 40) for cell in first) > 1
    return start, _is_surely_header(first) or not (is_like_the_rest or has_levels)


def _is_surely_header(row: list[str]) -> bool:
    is_form_to_fill_in = any(cell.endswith(":") for cell in row)
    numbers = sum(bool(worth_alone(cell)) for cell in row)
    if is_form_to_fill_in or numbers == 1:
        return False
    has_ranges = sum(bool((worth := worth_alone(cell)) and worth.least is not None) for cell in row) > 2
    return "name" in map(role_of, row) or sum(map(is_level_name, set(row))) > 1 or (has_ranges and len(row[0]) < 8)


def is_second_header(row: list[str], header: list[str]) -> bool:
    """It gives each level's points or name, or names the columns under a merged header."""
    cells = [cell for cell in row if cell]
    labels = [cell for cell in row[1:] if cell and not role_of(cell)]
    if len(cells) > 1 and all(map(role_of, cells)):
        return True
    if len(labels) < 2 or max(map(len, labels)) > _LONGEST_LABEL:
        return False
    if not row[0] or role_of(row[0]) in ("points", "score"):
        return all(read_header(cell).worth or is_level_name(cell) for cell in labels)
    names_values = all(worth_alone(cell) for cell in header[1:] if cell)
    return names_values and row[0].lower() in ("meaning", "label", "descriptor")


def names_level(title: str) -> bool:
    line = read_header(title)
    return bool(title) and (not line.words or is_level_name(line.name))
