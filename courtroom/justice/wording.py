"""Pieces of plain sentences."""

from collections.abc import Mapping, Sequence

from courtroom.records.arithmetic import HIGHEST, exact, shown
from courtroom.records.locations import parse_location
from courtroom.records.scale import in_points
from courtroom.records.verdict import CriterionResult, Evidence
from courtroom.text import counted, listed

FINDINGS = {True: "found", False: "not found", None: "undetermined"}


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."


def quoted(text: str) -> str:
    return f"“{' '.join(text.split()).rstrip('.')}”"


def out_of(result: CriterionResult) -> str:
    """Such as `4 of 5`, or `13 of 20 points` on a course's own scale."""
    if result.number is None:
        return "unscored"
    most = in_points(result.level_points[-1]) if result.level_points else HIGHEST
    return f"{shown(exact(result.number))} of {most}"


def located(evidence: Evidence) -> str:
    """A fact in its own words, with where to see it."""
    label = parse_location(evidence.location).label
    return f"{quoted(evidence.goal)} ({label})" if label else quoted(evidence.goal)


def citations(ids: Sequence[str], evidence: Mapping[str, Evidence]) -> str:
    """What a judge cited, with how each fact really stands in a criterion's evidence."""
    cited = [f"{quoted(item.goal)} ({FINDINGS[item.found]})" for key, item in evidence.items() if key in ids]
    if invented := len(ids) - len(cited):
        cited.append(f"{counted(invented, 'item')} not in this criterion's evidence")
    return listed(cited)
