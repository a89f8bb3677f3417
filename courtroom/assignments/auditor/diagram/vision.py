"""A vision model's second opinion on a figure."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from courtroom.analysis.casefile import Casefile, shared
from courtroom.assignments.auditor.diagram.survey import diagrams_of
from courtroom.detectives.probe import GUESS, UNSEEN, Finding
from courtroom.intake.report import figure_png
from courtroom.records.exhibit import Figure

_FIGURES_SHOWN = 3
_INSTRUCTION = """This figure is from a student's report on a system of AI agents. Answer from the figure alone.
description: what you see, in one sentence.
kind: architecture_diagram for boxes joined by arrows, screenshot for a terminal, table or application, or else other.
detectives_parallel: true if two or more nodes that collect evidence are on separate branches that then join.
judges_parallel: true if two or more judges are on separate branches that then join."""


class Sight(BaseModel):
    description: str = Field(max_length=300)
    kind: Literal["architecture_diagram", "screenshot", "other"]
    detectives_parallel: bool
    judges_parallel: bool

    @property
    def is_diagram(self) -> bool:
        return self.kind == "architecture_diagram"


@shared
def _sights_of(case: Casefile) -> dict[Figure, Sight | None]:
    """What the model saw in the likeliest figures, or None where it failed. Empty if no model was chosen."""
    report = case.submission.report
    if case.look is None or report is None:
        return {}
    figures = [diagram.figure for diagram in diagrams_of(case)] + [drawing.figure for drawing in report.drawings]
    sights: dict[Figure, Sight | None] = {}
    for figure in [figure for figure in dict.fromkeys(figures) if not figure.text][:_FIGURES_SHOWN]:
        if png := figure_png(report, figure):
            sights[figure] = sight = case.look(_INSTRUCTION, f"The figure on page {figure.page}.", Sight, png)
            if sight and sight.is_diagram and sight.detectives_parallel and sight.judges_parallel:
                break
    return sights


def with_second_opinion(case: Casefile, finding: Finding, shows: Callable[[Sight], bool]) -> Finding:
    """The model settles what is undetermined or guessed."""
    sights = _sights_of(case)
    seen = {figure: sight.is_diagram and shows(sight) for figure, sight in sights.items() if sight}
    answer = any(seen.values())
    if not answer and len(seen) < len(sights):  # The figure that it failed on may be the one that says yes.
        return replace(finding, rationale=f"{finding.rationale} {UNSEEN}")
    if not seen or (finding.found and not answer and finding.exhibit not in seen):
        return finding
    if answer is finding.found:
        return replace(finding, rationale=f"{finding.rationale} The vision model agrees.")
    if finding.found is not None and finding.confidence > GUESS:
        return replace(finding, rationale=f"{finding.rationale} The vision model disagrees, and was not followed.")
    figure = max(seen, key=seen.__getitem__)
    rationale = f"The vision model says {'yes' if answer else 'no'}, and was followed. Without it: {finding.rationale}"
    excerpt = replace(finding.excerpt, location=f"report:{figure.page}")
    return Finding(answer, rationale, excerpt, GUESS, figure)
