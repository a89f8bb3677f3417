"""A vision model's second opinion on a figure."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from courtroom.detectives.diagram.survey import diagrams_of
from courtroom.detectives.probe import GUESS, Casefile, Finding, shared
from courtroom.exhibit import Figure
from courtroom.intake.report import figure_png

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
def sights_of(case: Casefile) -> list[tuple[Figure, Sight]]:
    """What the model saw in the likeliest figures. Empty if none was chosen."""
    report = case.submission.report
    if case.look is None or report is None:
        return []
    figures = [diagram.figure for diagram in diagrams_of(case)] + [drawing.figure for drawing in report.drawings]
    sights = []
    for figure in [figure for figure in dict.fromkeys(figures) if not figure.text][:_FIGURES_SHOWN]:
        png = figure_png(report, figure)
        if png and (sight := case.look(_INSTRUCTION, f"The figure on page {figure.page}.", Sight, png)):
            sights.append((figure, sight))
            if sight.is_diagram and sight.detectives_parallel and sight.judges_parallel:
                break
    return sights


def with_second_opinion(finding: Finding, seen: dict[Figure, bool]) -> Finding:
    """The model settles what is undetermined or guessed. `seen` has its answer for each figure that it was shown."""
    answer = any(seen.values())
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
