"""The text of a page that is only a picture."""

from statistics import median
from typing import NamedTuple

from courtroom.processes.child import reply

from . import limits
from .bitmaps import Picture, is_prose, length_of
from .geometry import Box, around

_COLUMN_LENGTH = 14  # In line heights: the least for a line of a narrow column.
_COLUMN_LINES = 10
_LONGEST_HEADING = 7  # Words.


class ScanRow(NamedTuple):
    text: str
    box: Box


def has_prose(picture: Picture) -> bool:
    narrow = sum(length_of(line) > _COLUMN_LENGTH for line in picture.lines)
    return sum(map(is_prose, picture.lines)) >= 2 or narrow >= _COLUMN_LINES


def transcript(picture: Picture) -> tuple[str, list[str]]:
    """All of the text in reading order, and its headings."""
    reply({"more_seconds": limits.SECONDS_PER_SCAN})
    if picture.is_upside_down():
        picture.turn_over()
    pieces = [ScanRow(text, line) for text, line in zip(picture.read_all(), picture.lines, strict=True) if text]
    rows = [row for column in _columns(pieces) for row in _rows(column)]
    usual = median(line.height for line in picture.lines)
    lines, headings = [], []
    for index, row in enumerate(rows):
        above = rows[index - 1] if index else None
        is_apart = above is None or row.box.top - above.box.bottom > usual
        lines += ["", row.text] if is_apart else [row.text]
        follows_an_end = is_apart or rows[index - 1].text.endswith(".")
        leads_text = any(length_of(below.box) > _COLUMN_LENGTH for below in rows[index + 1 : index + 2])
        if _is_title(row.text) and (row.box.height > 1.25 * usual or (follows_an_end and leads_text)):
            headings.append(row.text)
    return "\n".join(lines).strip("\n"), headings


def _columns(pieces: list[ScanRow]) -> list[list[ScanRow]]:
    """Two, where each half of the page has many long lines of its own."""
    long = [piece.box for piece in pieces if length_of(piece.box) > _COLUMN_LENGTH]
    if not long:
        return [pieces]
    middle, _ = around(long).centre
    if min(sum(box.right < middle for box in long), sum(box.left > middle for box in long)) < _COLUMN_LINES / 2:
        return [pieces]
    return [[one for one in pieces if one.box.left <= middle], [one for one in pieces if one.box.left > middle]]


def _rows(pieces: list[ScanRow]) -> list[ScanRow]:
    rows: list[list[ScanRow]] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.centre[1]):
        if rows and piece.box.centre[1] < rows[-1][0].box.bottom:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    ordered = (sorted(row, key=lambda piece: piece.box.left) for row in rows)
    return [ScanRow(" ".join(piece.text for piece in row), around(piece.box for piece in row)) for row in ordered]


def _is_title(text: str) -> bool:
    return len(text.split()) <= _LONGEST_HEADING and not text[0].islower() and not text.endswith((".", ",", "-"))
