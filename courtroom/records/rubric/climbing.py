"""Which of a criterion's levels its checks support."""

from collections.abc import Iterable
from dataclasses import dataclass

from courtroom.records.rubric.format import Dimension
from courtroom.records.verdict import Evidence


@dataclass(frozen=True)
class Climb:
    """Levels, counted from 0."""

    reached: int  # The highest whose needs are all met.
    possible: int  # The highest whose needs would be, if all that is undetermined were met.
    arguable: int  # The same, or a higher one that is a matter of judgement.


def climb(criterion: Dimension, evidence: Iterable[Evidence]) -> Climb:
    """A level with no needs is a matter of judgement, once nothing that the level below it needs has failed."""
    found = {item.evidence_id: item.found for item in evidence}
    met = {check.id: check.met(found) for check in criterion.checks}
    reached = possible = arguable = 0
    outcomes: set[bool | None] = set()
    for number, level in enumerate(criterion.scale):
        if level.needs:
            outcomes = {met[need] for need in level.needs}
        if False in outcomes:
            continue
        arguable = number
        if level.needs:
            possible = number
            reached = reached if None in outcomes else number
    return Climb(reached, possible, arguable)
