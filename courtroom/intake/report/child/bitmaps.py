"""What one picture holds: a page of prose, or labels and the strokes between them."""

from statistics import median
from typing import Any

import cv2
import numpy as np
from PIL.Image import Image

from . import limits
from .geometry import Box
from .labels import MOST_LINES, blocks, drawing_of, labels_of
from .main import ask_for_time
from .ocr import Pixels, find_lines, read_line

_PIXELS_SEARCHED = 450_000
_SMALLEST_LINE = 8.5  # Pixels high, as searched. Smaller lines run together, so the search is repeated more finely.
_LONGEST_LABEL = 14  # Lengths are in line heights, of about two letters each.
_LENGTH_READ = 300  # For each picture. It bounds the time, and unlike a clock gives the same result on every run.
_PROSE_LENGTH = 26
_LEADING = 0.6
_EDGE_CONTRAST = 14  # Of 255.


class Picture:
    def __init__(self, image: Image) -> None:
        self.pixels = _without_margins(np.asarray(image.convert("RGB")))
        self.lines = find_lines(self.pixels, _PIXELS_SEARCHED)
        scale = (_PIXELS_SEARCHED / (self.pixels.size / 3)) ** 0.5
        if scale < 0.8 and self.lines and median(line.height for line in self.lines) * scale < _SMALLEST_LINE:
            self.lines = find_lines(self.pixels, 3 * _PIXELS_SEARCHED)
        self.lines = self.lines[:MOST_LINES]
        self.texts: dict[int, str] = {}

    @property
    def has_prose(self) -> bool:
        return sum(map(_is_prose, self.lines)) >= 2

    def transcript(self) -> tuple[str, list[str]]:
        """All of the text in reading order, and its headings."""
        ask_for_time(limits.SECONDS_PER_SCAN)
        self.texts = {index: read_line(self.pixels, line) for index, line in enumerate(self.lines)}
        usual = median(line.height for line in self.lines)
        rows, headings, last = [], [], None
        for index in self._reading_order():
            line, text = self.lines[index], self.texts[index]
            if last and line.centre[1] < last.bottom:
                rows[-1] += f" {text}"
            else:
                rows += ["", text] if last and line.top - last.bottom > usual else [text]
                headings += [text] if line.height > 1.25 * usual and not _is_prose(line) else []
            last = line
        return "\n".join(rows), [heading for heading in headings if heading in rows]

    def drawing(self) -> dict[str, Any]:
        """The fields of a Drawing. A label's first line names it, so those are read first."""
        groups = blocks(self.lines, _LEADING)
        if self.texts:  # A scanned page: its paragraphs are not part of the drawing.
            groups = [group for group in groups if not any(_is_prose(self.lines[index]) for index in group)]
        self._read([group[depth] for depth in range(3) for group in self._by_promise(groups) if depth < len(group)])
        texts = [self.texts.get(index, "") for index in range(len(self.lines))]
        return drawing_of(labels_of(groups, self.lines, texts), self._strokes())

    def _reading_order(self) -> list[int]:
        rows: list[list[int]] = []
        for index in sorted(filter(self.texts.get, self.texts), key=lambda index: self.lines[index].centre[1]):
            if rows and self.lines[index].centre[1] < self.lines[rows[-1][0]].bottom:
                rows[-1].append(index)
            else:
                rows.append([index])
        return [index for row in rows for index in sorted(row, key=lambda index: self.lines[index].left)]

    def _by_promise(self, groups: list[list[int]]) -> list[list[int]]:
        """Names are short, and the notes on edges are long."""
        return sorted(groups, key=lambda group: _length(self.lines[group[0]]))

    def _read(self, wanted: list[int]) -> None:
        allowance: float = _LENGTH_READ
        for index in wanted:
            line = self.lines[index]
            if index not in self.texts and allowance > 0:
                start = line._replace(right=min(line.right, line.left + _LONGEST_LABEL * line.height))
                self.texts[index] = read_line(self.pixels, start)
                allowance -= _length(start)

    def _strokes(self) -> list[Box]:
        """The level and upright runs of ink outside the text."""
        if not self.lines:
            return []
        ink = _edges(self.pixels)
        for line in self.lines:
            left, top, right, bottom = map(round, line)
            ink[top:bottom, left:right] = 0
        shortest = max(5, round(0.7 * median(line.height for line in self.lines)))
        strokes = []
        for shape in ((1, shortest), (shortest, 1)):
            runs = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
            spots = cv2.connectedComponentsWithStats(runs)[2][1 : limits.SHAPES_PER_PAGE].tolist()
            strokes += [Box(x, y, x + width, y + height) for x, y, width, height, _ in spots]
        return strokes


def _length(line: Box) -> float:
    return line.width / line.height


def _is_prose(line: Box) -> bool:
    return _length(line) > _PROSE_LENGTH


def _edges(pixels: Pixels) -> Pixels:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > _EDGE_CONTRAST).astype(np.uint8)


def _without_margins(pixels: Pixels) -> Pixels:
    rim = 4  # The picture's own edge is not content.
    if min(pixels.shape[:2]) <= 4 * rim:
        return pixels
    x, y, width, height = cv2.boundingRect(_edges(pixels)[rim:-rim, rim:-rim])
    return pixels[max(0, y - rim) : y + height + 3 * rim, max(0, x - rim) : x + width + 3 * rim]
