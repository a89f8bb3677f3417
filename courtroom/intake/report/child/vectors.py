"""Groups of drawn shapes on a PDF page that may be a diagram."""

import re
from collections.abc import Iterator
from typing import Any

from .geometry import Box, around, clusters
from .labels import MOST_LINES, TextBlock, blocks, drawing_of, labels_of
from .lines import Line
from .shapes import Shape
from .sheet import PdfPage
from .words import Word

_ARROW = re.compile(r"[←-↙⇐-⇓➔-➾⬅-⬇⟵-⟹▼▲►◄▶◀\ufe0f]+")
_GAP_POINTS = 14  # Shapes this close belong to one drawing.
_OUTLINED_LETTERS = 40


def vector_drawings(
    sheet: PdfPage, shapes: list[Shape], lines: list[Line]
) -> Iterator[tuple[Box, dict[str, Any] | None]]:
    """Each region with its Drawing's fields, or with None where the letters are shapes too and need OCR."""
    shapes = [shape for shape in shapes if not _is_backdrop(shape, sheet)]
    if len(shapes) < 4:
        return
    typed = [word.box for line in lines for word in line.words if _is_lone_arrow(word, line)]
    for region in clusters([*(shape.box for shape in shapes), *typed], _GAP_POINTS):
        inside = [shape for shape in shapes if region.holds(shape.box)]
        if len(inside) < 4 or min(region.width, region.height) < 6 or max(region.width, region.height) < 100:
            continue
        runs = [run for line in lines if region.touches(line.box) for run in _runs(line) if region.holds(run[0].box)]
        if len(runs) < 3:
            if sum(shape.segments for shape in inside if shape.segments > 11) > 12 * _OUTLINED_LETTERS:
                yield region.grown(4), None
        elif len(runs) <= MOST_LINES:
            drawing = _drawing(runs, inside, [box for box in typed if region.holds(box)])
            if drawing["arrows"] >= 2 or len(drawing["links"]) >= 2:
                yield region.grown(4), drawing


def _is_backdrop(shape: Shape, sheet: PdfPage) -> bool:
    is_blank = shape.fill is not None and shape.fill > 0.99 and shape.box.width > 0.6 * sheet.frame.width
    return is_blank or shape.box.area > 0.6 * sheet.frame.area


def _is_lone_arrow(word: Word, line: Line) -> bool:
    """Web pages put such letters between boxes. One with a word close beside it is part of a sentence."""
    return bool(_ARROW.fullmatch(word.text)) and not any(
        other.box.touches(word.box.grown(0.7 * word.size)) for other in line.words if other is not word
    )


def _runs(line: Line) -> list[list[Word]]:
    """A line's words, parted wherever there is more than a space between them."""
    runs: list[list[Word]] = []
    for word in line.words:
        if _ARROW.fullmatch(word.text):
            continue
        if runs and abs(word.box.left - runs[-1][-1].box.right) < 0.8 * word.size:
            runs[-1].append(word)
        else:
            runs.append([word])
    return runs


def _drawing(runs: list[list[Word]], shapes: list[Shape], typed: list[Box]) -> dict[str, Any]:
    boxes = [around(word.box for word in run) for run in runs]
    labels = labels_of(blocks(boxes, 0.5), boxes, [" ".join(word.text for word in run) for run in runs])
    nodes = [shape.box for shape in shapes if _is_node(shape.box, labels)]
    typed = [
        box for box in typed if len(nodes) >= max(3, len(labels) / 3) and not any(node.holds(box) for node in nodes)
    ]
    arrows = sum(shape.is_arrowhead for shape in shapes) + len(typed)
    return drawing_of(labels, [shape.box for shape in shapes]) | {"arrows": arrows}


def _is_node(box: Box, labels: list[TextBlock]) -> bool:
    """A shape with room around one label. The tint behind a word of code has none."""
    held = [label for label in labels if box.holds(label.box)]
    return len(held) == 1 and box.height > held[0].box.height * (1 + 0.6 / held[0].lines)
