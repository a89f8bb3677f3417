"""What a diagram was found to show, whatever its form."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal

from courtroom.intake.report.child.roles import members_named, part_of
from courtroom.records.exhibit import Figure

Stage = Literal["detective", "judge"]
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


class Graph:
    """Nodes and arrows, without the arrows that loop back, as a retry does."""

    def __init__(self, labels: dict[str, str], edges: Iterable[tuple[str, str]]) -> None:
        self.labels = labels
        self.next: dict[str, list[str]] = {node: [] for node in labels}
        for source, target in edges:
            self.next[source].append(target)
        entered = {target for targets in self.next.values() for target in targets}
        self.after: dict[str, set[str]] = {}
        for node in sorted(labels, key=lambda node: node in entered):
            self._explore(node, set())

    def _explore(self, node: str, above: set[str]) -> set[str]:
        if node not in self.after:
            onward = [target for target in self.next[node] if target != node and target not in above]
            self.after[node] = set(onward).union(*(self._explore(target, above | {node}) for target in onward))
        return self.after[node]

    def shows(self, stage: Stage, confidence: float) -> Shown | None:
        nodes = [node for node, label in self.labels.items() if member_of(label, stage)]
        members = members_of(self.labels.values(), stage)
        if not any(part_of(label) == stage for label in self.labels.values()):
            return None
        if len(nodes) < 2:
            return Shown(False, "drawn as one step", confidence, members)
        apart = [(a, b) for a, b in combinations(nodes, 2) if a not in self.after[b] and b not in self.after[a]]
        apart = [(a, b) for a, b in apart if member_of(self.labels[a], stage) != member_of(self.labels[b], stage)]
        if any(self.after[a] & self.after[b] for a, b in apart):
            return Shown(True, "on separate branches that join", confidence, members)
        how = "on branches that never join" if apart else "in a chain, one after another"
        return Shown(False, how, confidence, members)
