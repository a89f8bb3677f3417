"""The labels of a drawing, and the straight lines that join them. Bitmaps and vectors share this."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .geometry import Box, around

MOST_LINES = 400  # A picture with more lines of text is no diagram.


class TextBlock(NamedTuple):
    text: str
    box: Box
    lines: int


def blocks(lines: Sequence[Box], leading: float) -> list[list[int]]:
    """Lines, by index, in groups that stand within `leading` line heights of each other."""
    groups: list[list[int]] = []
    for index in sorted(range(len(lines)), key=lambda index: lines[index].top):
        group = next((group for group in groups if _follows(lines[group[-1]], lines[index], leading)), None)
        if group is None:
            groups.append([index])
        else:
            group.append(index)
    return groups


def _follows(above: Box, below: Box, leading: float) -> bool:
    height = min(above.height, below.height)
    aligned = abs(above.centre[0] - below.centre[0]) < 1.5 * height or abs(above.left - below.left) < height / 2
    return aligned and -height / 2 < below.top - above.bottom < leading * height


def labels_of(groups: list[list[int]], lines: Sequence[Box], texts: Sequence[str]) -> list[TextBlock]:
    return [
        TextBlock(
            "\n".join(texts[index] for index in group if texts[index]), around(lines[i] for i in group), len(group)
        )
        for group in groups
    ]


def drawing_of(labels: list[TextBlock], strokes: Sequence[Box]) -> dict[str, Any]:
    """The fields of a Drawing that come from its labels and its level or upright strokes."""
    return {
        "labels": [label._asdict() | {"box": [round(edge, 1) for edge in label.box]} for label in labels],
        "links": sorted(_links_both_ways(labels, strokes)),
    }


def _links_both_ways(labels: list[TextBlock], strokes: Sequence[Box]) -> set[tuple[int, int]]:
    boxes = [label.box for label in labels]
    slack = [label.box.height / label.lines for label in labels]
    across = _links(boxes, slack, strokes)
    down = _links([box.transposed() for box in boxes], slack, [stroke.transposed() for stroke in strokes])
    return {*across, *down}


def _links(boxes: list[Box], slack: list[float], strokes: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """A connector points from one label at the next. The side of a box or a table runs past the text instead."""
    for stroke in strokes:
        if stroke.width < 1.2 * stroke.height:
            continue
        x, y = stroke.centre
        level = (index for index, box in enumerate(boxes) if box.top <= y <= box.bottom)
        # A connector may run on beneath its own note.
        in_line = [index for index in level if not stroke.left < boxes[index].left < boxes[index].right < stroke.right]
        before = max((i for i in in_line if boxes[i].centre[0] < x), key=lambda i: boxes[i].right, default=None)
        after = min((i for i in in_line if boxes[i].centre[0] > x), key=lambda i: boxes[i].left, default=None)
        if before is None or after is None:
            continue
        first, second, line = boxes[before], boxes[after], min(slack[before], slack[after])
        is_between = first.right - line / 2 <= stroke.left and stroke.right <= second.left + line / 2
        is_central = all(abs(box.centre[1] - y) <= max(box.height / 4, line) for box in (first, second))
        is_near = max(stroke.left - first.right, second.left - stroke.right) < 8 * line
        if is_between and is_central and is_near and stroke.width > 0.6 * line and stroke.height < 1.5 * line:
            yield before, after
