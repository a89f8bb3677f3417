"""A flow that is written out on lines of its own, as in `START -> [A || B] -> Join`."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from courtroom.analysis.drawings.flowchart import Flowchart

_ARROW = re.compile(r"[-=─]{1,9}[>►▶]|[→➔⟶⇒↓]")
_STEP = re.compile(r"[\[({]?\s*\w[\w ()/|∥&+,-]{0,90}[\])}]?")
_BESIDE = re.compile(r"\|+|[∥&+,/]")
_LONGEST_NAME = 4  # Words.
_LEAST_STEPS = 4
_MOST_STEPS = 40


def arrow_spans(lines: list[str]) -> Iterator[range]:
    """Paragraphs that hold nothing but names and the arrows between them."""
    start = 0
    while start < len(lines):
        end = start + 1
        while end < min(len(lines), start + _MOST_STEPS) and _goes_on(lines[end - 1].strip(), lines[end].strip()):
            end += 1
        before = lines[start - 1].strip() if start else ""
        stands_apart = not before or before.endswith((":", ".")) or len(before.split()) <= _LONGEST_NAME
        if stands_apart and _steps("\n".join(lines[start:end])):
            yield range(start, end)
        start = end


def parse_arrows(source: str) -> Flowchart:
    steps = [[(f"{place} {name}", name) for name in step] for place, step in enumerate(_steps(source))]
    edges = [(a[0], b[0]) for sources, targets in pairwise(steps) for a, b in product(sources, targets)]
    return Flowchart(dict(node for step in steps for node in step), edges)


def _goes_on(line: str, following: str) -> bool:
    ends_open = line.endswith((">", "→", "➔", "⟶", "⇒", "↓"))
    return bool(line and following and (ends_open or _ARROW.match(following)))


def _steps(source: str) -> list[list[str]]:
    """The names at each step. Empty if the text is anything else."""
    steps = [" ".join(step.split()) for step in _ARROW.split(source)]
    if not _LEAST_STEPS <= len(steps) <= _MOST_STEPS or not all(map(_STEP.fullmatch, steps)):
        return []
    names = [[name.strip(" [](){}") for name in _BESIDE.split(step) if name.strip()][:6] for step in steps]
    return names if all(len(name.split()) <= _LONGEST_NAME for step in names for name in step) else []
