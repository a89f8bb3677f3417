"""What a diagram was found to show, whatever its form."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from itertools import combinations
from typing import cast

from courtroom.analysis.drawings.flowchart import Flowchart
from courtroom.assignments.auditor.vocabulary import MEMBER_LABELS, PART_LABELS, USUAL_NAMES, Part, Stage
from courtroom.intake.report.child.stages import Member, letters_of, members_in
from courtroom.records.exhibit import Figure

STAGES: tuple[Stage, ...] = ("detective", "judge")


@dataclass(frozen=True)
class Shown:
    """How one stage is drawn."""

    parallel: bool
    how: str  # Completes "The detectives are ...".
    confidence: float
    members: frozenset[str] = frozenset()  # Those of the stage that it names.


@dataclass(frozen=True)
class Diagram:
    figure: Figure
    labels: tuple[str, ...]
    confidence: float  # That it is an architecture diagram.
    stages: dict[Stage, Shown] = field(default_factory=dict)  # Only those that it draws.


def members_named(label: str) -> list[Member]:
    """The detectives and judges whom a label names, even with some letters of the usual name lost to OCR."""
    if members := members_in(label, MEMBER_LABELS):
        return members
    title = letters_of(re.split(r"\n|\\n|[(:]", label)[0])
    return [USUAL_NAMES[name] for name in get_close_matches(title, USUAL_NAMES, n=1, cutoff=0.8)]


@lru_cache(maxsize=1024)
def part_of(label: str) -> Part | None:
    """A label's part, by the first of its lines that tells."""
    for text in (*label.split("\n"), label):
        if members := members_named(text):
            return cast(Stage, members[0][0])
        for part, pattern in PART_LABELS.items():
            if re.search(pattern, letters_of(text)):
                return part
    return None


def member_of(label: str, stage: Stage) -> str | None:
    """The one member of a stage that a label stands for. "Judge 2" is one, and "Judicial layer" is none."""
    if part_of(label) != stage:
        return None
    named = next((members for line in (*label.split("\n"), label) if (members := members_named(line))), [])
    if named:
        return named[0][1] if len(named) == 1 else None
    title = label.split("\n")[0].lower()
    is_group = any(word in title for word in _GROUP_WORDS)
    return None if is_group else title


_GROUP_WORDS = (
    *("detectives", "judges", "judicial", "layer", "phase", "bench", "panel", "swarm", "stage", "opinion", "parallel"),
    *("fan", "rout", "dispatch", "gate", "hub", "entry", "start", "retry", "valid", "error", "fail"),
)


def members_of(labels: Iterable[str], stage: Stage) -> frozenset[str]:
    return frozenset(name for label in labels for part, name in members_named(label) if part == stage)


def shown_in(chart: Flowchart, stage: Stage, confidence: float) -> Shown | None:
    nodes = [node for node, label in chart.labels.items() if member_of(label, stage)]
    members = members_of(chart.labels.values(), stage)
    if not any(part_of(label) == stage for label in chart.labels.values()):
        return None
    if len(nodes) < 2:
        return Shown(False, "drawn as one step", confidence, members)
    apart = [(a, b) for a, b in combinations(nodes, 2) if a not in chart.after[b] and b not in chart.after[a]]
    apart = [(a, b) for a, b in apart if member_of(chart.labels[a], stage) != member_of(chart.labels[b], stage)]
    if any(chart.after[a] & chart.after[b] for a, b in apart):
        return Shown(True, "on separate branches that join", confidence, members)
    how = "on branches that never join" if apart else "in a chain, one after another"
    return Shown(False, how, confidence, members)
