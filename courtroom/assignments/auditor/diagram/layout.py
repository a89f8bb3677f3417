"""What a drawing shows, by where its labels stand and which of them are joined.

The branches of a fan stand abreast, across the flow, with no line from one to the next, and with the step that joins
them further on. A chain has its steps in line with the flow, or joined to each other.
"""

import re
from itertools import combinations
from statistics import median

from courtroom.assignments.auditor.diagram.flow import (
    STAGES,
    Diagram,
    Shown,
    member_of,
    members_named,
    members_of,
    part_of,
)
from courtroom.assignments.auditor.vocabulary import Part, Stage
from courtroom.detectives.probe import GUESS, LIKELY, SURE
from courtroom.intake.report.child.geometry import Box
from courtroom.records.report import Drawing

_NEXT_STEPS: dict[Stage, tuple[set[Part], ...]] = {  # The likeliest first.
    "detective": ({"join"}, {"judge", "justice"}, {"end"}),
    "judge": ({"justice"}, {"join"}, {"end"}),
}
_SAYS_PARALLEL = re.compile(r"parallel|concurren|fan.?out", re.IGNORECASE)
_CONSOLE = re.compile(
    r"^[$>#] ?\w|\w@[\w-]+:|[A-Z]:\\|\b(?:INFO|DEBUG|WARNING|PASSED|Traceback)\b|\d:\d\d:\d\d|\d\.\d+ ?m?s\b|"
    r"^(?:def|class|import|from|return) |\b\d(?:\.\d)? ?/ ?(?:5|10)\b",
    re.MULTILINE,
)
_NUMBER = re.compile(r"[\d.,% -]+")
_LONGEST_NAME = 7  # Words in a label's first line.


def read_layout(drawing: Drawing, hanging: frozenset[int] = frozenset()) -> Diagram | None:
    """None if it is no diagram. `hanging` are the labels on the branches of a tree in text art."""
    layout = _Layout(drawing, hanging)
    stages = {stage: shown for stage in STAGES if (shown := layout.shows(stage))}
    confidence = layout.likeness(any(shown.parallel for shown in stages.values()))
    if confidence is None:
        return None
    return Diagram(drawing.figure, tuple(label.text for label in drawing.labels if label.text), confidence, stages)


class _Layout:
    def __init__(self, drawing: Drawing, hanging: frozenset[int]) -> None:
        self.drawing, self.hanging = drawing, hanging
        self.texts = [label.text if _is_name(label.text) else "" for label in drawing.labels]
        self.parts = [part_of(text) for text in self.texts]
        self.boxes = [Box(*label.box) for label in drawing.labels]
        self.line = median([Box(*label.box).height / label.lines for label in drawing.labels] or [1])

    def likeness(self, has_fan: bool) -> float | None:
        """How sure it is that this is an architecture diagram, if it may be one."""
        names = [text for text in self.texts if re.search(r"[^\W\d]{3}", text)]
        said = [label.text for label in self.drawing.labels if label.text]
        if len(names) < 3 or len(names) < len(said) / 2 or 4 * sum(map(bool, map(_CONSOLE.search, said))) >= len(said):
            return None
        numbers = {index for index, text in enumerate(self.texts) if _NUMBER.fullmatch(text)}  # As on a chart's axis.
        connectors = max(sum(not numbers.intersection(link) for link in self.drawing.links), self.drawing.arrows)
        steps = len(set(self.parts) - {None}) + max(0, len({m for name in names for m in members_named(name)}) - 1)
        if connectors >= 2 and steps >= 3:
            return SURE if has_fan or self.drawing.figure.form != "bitmap" else LIKELY
        if not connectors and (len(numbers) >= 3 or self._is_listing()):
            return None
        if has_fan and self.drawing.figure.form != "vector":
            return LIKELY if connectors else GUESS
        is_joined_up = connectors >= max(3, len(names) / 3)
        is_scattered = self.drawing.figure.form == "bitmap" and steps >= 4 and not self._is_listing()
        return GUESS if is_joined_up or is_scattered else None

    def _is_listing(self) -> bool:
        """Most labels start at one of a few margins, as in a log or a menu, or nearly all stand in a table's rows."""
        flush = sum(
            any(abs(box.left - other.left) < self.line / 3 < abs(box.right - other.right) for other in self.boxes)
            for box in self.boxes
        )
        in_rows = sum(sum(self._are_level(box, other) for other in self.boxes) >= 3 for box in self.boxes)
        return flush > len(self.boxes) / 2 or in_rows > 0.9 * len(self.boxes)

    def shows(self, stage: Stage) -> Shown | None:
        members = members_of(self.texts, stage)
        if stage not in self.parts and not members:
            return None
        nodes = {index: name for index, text in enumerate(self.texts) if (name := member_of(text, stage))}
        pairs = [(a, b) for a, b in combinations(list(nodes)[:20], 2) if nodes[a] != nodes[b]]
        readings = [
            reading
            for boxes in (self.boxes, [box.transposed() for box in self.boxes])
            if (reading := self._read_row(stage, boxes, pairs))
        ]
        says_parallel = any(_SAYS_PARALLEL.search(label.text) for label in self.drawing.labels)
        if any(a in self.hanging and b in self.hanging and self.boxes[a].left == self.boxes[b].left for a, b in pairs):
            readings.append((True, "on separate branches of a tree", LIKELY))
        elif says_parallel and len(members) >= 2 and not any(confidence > GUESS for _, _, confidence in readings):
            readings.append((True, "grouped and marked as parallel, though no branches were made out", GUESS))
        elif pairs and not any(parallel for parallel, _, _ in readings) and self._are_stacked_apart(set(nodes)):
            readings.append((True, "grouped, with no line from one to the next", GUESS))
        fallback = (False, "not drawn side by side" if pairs else "drawn as one step", GUESS)
        return Shown(*max(readings, key=lambda reading: (reading[0], reading[2]), default=fallback), members)

    def _read_row(self, stage: Stage, boxes: list[Box], pairs: list[tuple[int, int]]) -> tuple[bool, str, float] | None:
        """Supposing that the flow runs down these boxes."""
        abreast = [(a, b) for a, b in pairs if self._are_abreast(boxes[a], boxes[b])]
        if not abreast:
            return None
        free = [(a, b) for a, b in abreast if not self._are_linked(boxes, a, b)]
        if len(free) <= len(abreast) / 2:
            if self._has_central_join(stage, boxes, [boxes[index] for pair in abreast for index in pair]):
                if any(map(_SAYS_PARALLEL.search, self.texts)):
                    return True, "side by side before a join, though lines also run between them", GUESS
                return False, "side by side, but with lines between them, as in a chain", GUESS
            return False, "in a chain, one after another", LIKELY
        row = [boxes[index] for index in {index for pair in free for index in pair}]
        left, right = min(box.left for box in row), max(box.right for box in row)
        for parts in _NEXT_STEPS[stage]:
            following = [boxes[index] for index, part in enumerate(self.parts) if part in parts]
            beyond = [box for box in following if not any(self._are_level(box, member) for member in row)]
            if any(left <= box.centre[0] <= right for box in beyond):
                is_clear = "end" not in parts and len(free) == len(abreast)
                return True, "side by side, with a later step that joins them", LIKELY if is_clear else GUESS
            if beyond and len(beyond) == len(following):
                return True, "side by side, with a later step off to one side", GUESS
            if following:
                return False, "in line with the step that follows them, as in a chain", GUESS
        if len({round(box.centre[1] / self.line) for box in boxes}) > 3 and boxes is self.boxes:
            return True, "side by side, though the step that joins them was not made out", GUESS
        return False, "side by side, but nothing joins them", GUESS

    def _are_stacked_apart(self, nodes: set[int]) -> bool:
        """In one line, with arrows that lead only to and from a frame around them. A chain has a line on each side."""
        xs, ys = zip(*(self.boxes[node].centre for node in nodes), strict=True)
        is_stack = min(max(xs) - min(xs), max(ys) - min(ys)) < self.line / 2
        ends = [nodes.intersection(link) for link in self.drawing.links]
        touched = [node for end in ends for node in end]
        return is_stack and len(ends) >= 2 and max(map(len, ends)) < 2 and len(touched) == len(set(touched))

    def _has_central_join(self, stage: Stage, boxes: list[Box], row: list[Box]) -> bool:
        """A chain that turns a corner goes on from its end, not from its middle."""
        first, last = min(box.centre[0] for box in row), max(box.centre[0] for box in row)
        joins = [boxes[index] for index, part in enumerate(self.parts) if part in _NEXT_STEPS[stage][0]]
        is_central = (abs(2 * box.centre[0] - first - last) < (last - first) / 4 for box in joins)
        return len(set(row)) > 2 and any(is_central)

    def _are_level(self, one: Box, other: Box) -> bool:
        return one.top < other.bottom + self.line / 4 and other.top < one.bottom + self.line / 4

    def _are_abreast(self, one: Box, other: Box) -> bool:
        return self._are_level(one, other) and (one.right <= other.left or other.right <= one.left)

    def _are_linked(self, boxes: list[Box], a: int, b: int) -> bool:
        """Along their row, directly or through the labels between them."""
        first, last = sorted((a, b), key=lambda index: boxes[index].left)
        reached = {first}
        for source, target in sorted(self.drawing.links, key=lambda link: boxes[link[0]].left):
            if source in reached and self._are_abreast(boxes[source], boxes[target]):
                reached.add(target)
        return last in reached


def _is_name(text: str) -> bool:
    return len(re.findall(r"[^\W\d]{2,}", text.split("\n")[0])) <= _LONGEST_NAME
