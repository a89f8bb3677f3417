"""What one picture holds: lines of text, and the strokes between them."""

from collections.abc import Iterator
from itertools import islice, pairwise
from statistics import median
from typing import Any

import cv2
import numpy as np
from PIL.Image import Image

from . import limits
from .geometry import Box
from .labels import MOST_LINES, TextBlock, blocks, drawing_of, labels_of
from .ocr import Pixels, cut_out, find_lines, legibility, read_lines
from .stages import has_every_stage, sole_members

_PIXELS_SEARCHED = 450_000
_SMALLEST_LINE = 8.5  # Pixels high, as searched. Smaller lines run together, so the search is repeated more finely.
_BANDS = 3
_SHORTEST_LINE = 1.4  # Lengths are in line heights, of about two letters each. Any less is an icon or an arrowhead.
_LONGEST_LABEL = 14
_LENGTH_READ = 300  # For each picture. It bounds the time, and unlike a clock gives the same result on every run.
_PROSE_LENGTH = 26
_CLEARLY_BETTER = 0.1  # In legibility, which runs from 0 to 1.
_LEADING = 0.6
_EDGE_CONTRAST = 14  # Of 255.


class Picture:
    def __init__(self, image: Image) -> None:
        """The image is RGB."""
        self.pixels = _without_margins(np.asarray(image))
        lines = _search(self.pixels)
        sideways = [line for line in lines if line.height > 2 * line.width]
        if len(sideways) > max(2, len(lines) / 2):
            self.pixels = _set_upright(self.pixels, sideways)
            lines = _search(self.pixels)
        self.lines = [line for line in lines if length_of(line) > _SHORTEST_LINE][:MOST_LINES]
        self._texts: dict[int, str] = {}
        self._allowance: float = _LENGTH_READ

    def is_upside_down(self) -> bool:
        """Judged by how the start of its longest line reads either way up."""
        line = max(self.lines, key=length_of)
        sample = cut_out(self.pixels, line._replace(right=min(line.right, line.left + _LONGEST_LABEL * line.height)))
        to_beat = legibility(sample) + _CLEARLY_BETTER
        return to_beat < 1 and legibility(np.ascontiguousarray(np.rot90(sample, 2))) > to_beat

    def turn_over(self) -> None:
        height, width = self.pixels.shape[:2]
        self.pixels = np.ascontiguousarray(np.rot90(self.pixels, 2))
        self.lines = [Box(width - x1, height - y1, width - x0, height - y0) for x0, y0, x1, y1 in reversed(self.lines)]

    def read_all(self) -> list[str]:
        """The text of each line."""
        self._texts = dict(enumerate(read_lines(self.pixels, self.lines)))
        return list(self._texts.values())

    def drawing(self) -> dict[str, Any]:
        """The fields of a Drawing. A label's first line names it, so the next two are read only if they may matter."""
        groups = blocks(self.lines, _LEADING)
        if self._texts:  # A scanned page: its paragraphs are not part of the drawing.
            groups = [group for group in groups if not any(is_prose(self.lines[index]) for index in group)]
        # Names are short, and the notes on edges are long.
        by_promise = sorted(groups, key=lambda group: length_of(self.lines[group[0]]))
        self._read([group[0] for group in by_promise])
        strokes = self._strokes()
        titled = drawing_of(self._labels(groups), strokes)
        if len(titled["links"]) >= 2 and has_every_stage(sole_members(titled).values()):
            return titled
        self._read([group[depth] for depth in (1, 2) for group in by_promise if depth < len(group)])
        return drawing_of(self._labels(groups), strokes)

    def _labels(self, groups: list[list[int]]) -> list[TextBlock]:
        return labels_of(groups, self.lines, [self._texts.get(index, "") for index in range(len(self.lines))])

    def _read(self, wanted: list[int]) -> None:
        starts = {}
        for index in wanted:
            line = self.lines[index]
            if index not in self._texts and self._allowance > 0:
                starts[index] = line._replace(right=min(line.right, line.left + _LONGEST_LABEL * line.height))
                self._allowance -= length_of(starts[index])
        self._texts.update(zip(starts, read_lines(self.pixels, list(starts.values())), strict=True))

    def _strokes(self) -> list[Box]:
        """The level and upright runs of ink outside the text."""
        if not self.lines:
            return []
        ink = _edges(self.pixels)
        for line in self.lines:
            cut_out(ink, line).fill(0)
        shortest = max(5, round(0.7 * median(line.height for line in self.lines)))
        strokes: list[Box] = []
        for shape in ((1, shortest), (shortest, 1)):
            runs = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
            strokes += islice(_patches(runs), limits.SHAPES_PER_PAGE)
        return strokes


def length_of(line: Box) -> float:
    return line.width / line.height


def is_prose(line: Box) -> bool:
    return length_of(line) > _PROSE_LENGTH


def _search(pixels: Pixels) -> list[Box]:
    lines = find_lines(pixels, _PIXELS_SEARCHED)
    area = pixels.size // 3
    scale = (_PIXELS_SEARCHED / area) ** 0.5
    heights = [line.height for line in lines if line.width > line.height]
    if scale < 0.8 and heights and median(heights) * scale < _SMALLEST_LINE:
        return list(_search_in_bands(pixels, min(area // _BANDS, _PIXELS_SEARCHED), round(median(heights))))
    return lines


def _search_in_bands(pixels: Pixels, searched: int, overlap: int) -> Iterator[Box]:
    """One band at a time, since the model's memory grows with the pixels that it is given at once."""
    for start, end in pairwise(len(pixels) * band // _BANDS for band in range(_BANDS + 1)):
        top = max(0, start - overlap)
        for line in find_lines(pixels[top : end + overlap], searched):
            if start <= top + line.centre[1] < end:
                yield line._replace(top=top + line.top, bottom=top + line.bottom)


def _set_upright(pixels: Pixels, sideways: list[Box]) -> Pixels:
    """Turned whichever way makes a few of its lines read better."""
    samples = [cut_out(pixels, line) for line in sorted(sideways, key=length_of)[:3]]
    turns = max((1, -1), key=lambda turns: sum(legibility(np.rot90(sample, turns)) for sample in samples))
    return np.ascontiguousarray(np.rot90(pixels, turns))


def _patches(ink: Pixels) -> Iterator[Box]:
    """Following outlines is far quicker than labelling every pixel of a page that is mostly blank."""
    outlines, nesting = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, outline in enumerate(outlines):
        is_hole = nesting[0, index, 3] >= 0
        if not is_hole:
            x, y, width, height = cv2.boundingRect(outline)
            yield Box(x, y, x + width, y + height)


def _edges(pixels: Pixels) -> Pixels:
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    return (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > _EDGE_CONTRAST).astype(np.uint8)


def _without_margins(pixels: Pixels) -> Pixels:
    rim = 4  # The picture's own edge is not content.
    if min(pixels.shape[:2]) <= 4 * rim:
        return pixels
    x, y, width, height = cv2.boundingRect(_edges(pixels)[rim:-rim, rim:-rim])
    return pixels[max(0, y - rim) : y + height + 3 * rim, max(0, x - rim) : x + width + 3 * rim]
