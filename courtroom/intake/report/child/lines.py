"""Words to lines, paragraphs and headings."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from .geometry import Box, around
from .words import Word

_STROKE = re.compile(r"[\u2500-\u257f▼▲►◄▶◀↓|]|[-=+]{2,}>?|^[+v^/\\]+$")
_BULLET = re.compile(r"[•●○◦■▪*–-]")
_TITLE_WORD = re.compile(r"[^\W\d_]..|[\u2e80-\ud7ff]{2}")  # Two characters make a word in Chinese.
_LONGEST_HEADING = 14  # Words.
_CELL_GAP = 1.5  # A gap of so many times the type size parts the cells of a table.


class Line(NamedTuple):
    words: list[Word]
    box: Box
    size: float

    @property
    def is_art(self) -> bool:
        strokes = sum(len(stroke) for word in self.words for stroke in _STROKE.findall(word.text))
        is_framed = strokes and all(
            _STROKE.fullmatch(end) for end in (self.words[0].text[:1], self.words[-1].text[-1:])
        )
        return bool(is_framed) or strokes > sum(len(word.text) for word in self.words) / 12


def lines_of(words: Iterable[Word]) -> list[Line]:
    rows: list[list[Word]] = []
    for word in words:
        if rows and _continues(rows[-1][-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [
        Line(row, around(word.box for word in row), median(word.size for word in row)) for row in map(_unspaced, rows)
    ]


def upright_lines(words: list[Word]) -> list[Line]:
    """The level lines, and then those that run another way, as in a table on its side, set upright."""
    lines = lines_of(word for word in words if not word.turns)
    for turns in (1, 2, 3):
        turned = lines_of(word._replace(box=word.box.turned(turns)) for word in words if word.turns == turns)
        lines += sorted(turned, key=lambda line: (round(line.box.bottom), line.box.left))  # pdfium may reverse them.
    return lines


def _unspaced(row: list[Word]) -> list[Word]:
    """pdfium takes a heading that is S P A C E D  O U T for a word to each letter."""
    if len(row) < 5 or sum(len(word.text) <= 2 and word.text.isalpha() for word in row) < 0.7 * len(row):
        return row
    gaps = [word.box.left - last.box.right for last, word in pairwise(row)]
    spacing, size = median(gaps), row[0].size
    if spacing > 0.55 * size:
        return row
    words = row[:1]
    for gap, word in zip(gaps, row[1:], strict=True):
        if gap < spacing + 0.15 * size:
            words[-1] = words[-1]._replace(text=words[-1].text + word.text, box=around([words[-1].box, word.box]))
        else:
            words.append(word)
    return words


def _continues(last: Word, word: Word) -> bool:
    """pdfium also breaks lines at a change of font, and runs on where a line was hidden."""
    level = abs(word.box.centre[1] - last.box.centre[1]) < max(word.size, last.size) / 2
    return level and (not word.starts_line or word.box.left >= last.box.right - word.size / 2)


def body_size(lines: Iterable[Line]) -> float:
    """The type size of most of the prose."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.words) ** 2
    return max(sizes, key=sizes.__getitem__, default=0)


def typeset(lines: list[Line], body: float) -> tuple[str, list[tuple[str, int]]]:
    """A page's text, and its headings with their type sizes."""
    art = _art_lines(lines)
    pitch = median([_letter_width(word) for index in art for word in lines[index].words] or [1]) or 1
    steps = [below.box.bottom - above.box.bottom for above, below in pairwise(lines)]
    usual_step = min((step for step in steps if step > body), default=0)
    rows, headings = [], []
    for index, line in enumerate(lines):
        if index and not {index - 1, index} <= art and steps[index - 1] > max(1.3 * usual_step, 1.6 * line.size):
            rows.append("")
        rows.append(_on_grid(line, pitch) if index in art else _as_prose(line))
        if index not in art and _is_heading(line, body) and "\t" not in rows[-1]:
            headings.append((rows[-1], round(line.size)))
    return "\n".join(rows), headings


def _art_lines(lines: list[Line]) -> set[int]:
    """Lines of text art, with the few plain lines among them."""
    drawn = [index for index, line in enumerate(lines) if line.is_art]
    inside = {index for above, below in pairwise(drawn) if below - above <= 4 for index in range(above, below + 1)}
    if not inside:
        return inside
    beside = {index + step for index in inside for step in (-1, 1) if 0 <= index + step < len(lines)}
    sizes = {round(lines[index].size) for index in drawn}
    return {
        index for index in inside | beside if round(lines[index].size) in sizes and not lines[index].words[-1].bold
    } | (inside & set(drawn))


def _letter_width(word: Word) -> float:
    return word.box.width / max(1, len(word.text))


def _on_grid(line: Line, pitch: float) -> str:
    """With each word in its column, since a PDF need not keep the spaces that text art depends on."""
    row, right = "", float("-inf")
    for word in line.words:
        gap = word.box.left - right
        column = min(round(word.box.left / pitch), 400)
        row = row.ljust(max(column, len(row) + 2) if gap > 1.5 * pitch else len(row) + (gap > pitch / 4)) + word.text
        right = word.box.right
    return row


def _as_prose(line: Line) -> str:
    row = line.words[0].text
    for last, word in pairwise(line.words):
        gap = (word.box.left - last.box.right) / max(line.size, 1)
        is_marker = last is line.words[0] and len(last.text) <= 4 and not last.text[-1:].isalpha()
        row += "\t" if gap > _CELL_GAP and not is_marker else "" if word.starts_line and gap < 0.1 else " "
        row += word.text
    return row


def _is_heading(line: Line, body: float) -> bool:
    first, last = line.words[0], line.words[-1]
    if len(line.words) > _LONGEST_HEADING or _BULLET.fullmatch(first.text) or last.text.endswith((".", ",")):
        return False
    if first.text[:1].islower() or not any(_TITLE_WORD.match(word.text) for word in line.words):
        return False
    return line.size > 1.12 * body or (first.bold and last.bold and line.size > 0.97 * body)
