"""Every diagram in a report."""

from collections.abc import Iterator
from textwrap import dedent

from courtroom.detectives.diagram.flow import STAGES, Diagram
from courtroom.detectives.diagram.layout import read_layout
from courtroom.detectives.diagram.mermaid import mermaid_spans, parse_mermaid
from courtroom.detectives.diagram.text_art import art_drawing, art_spans
from courtroom.detectives.probe import LIKELY, SURE, Casefile, shared
from courtroom.exhibit import Figure
from courtroom.report import Report

_MOST_IN_TEXT = 30


@shared
def diagrams_of(case: Casefile) -> list[Diagram]:
    """The one that shows most comes first."""
    report = case.submission.report
    if report is None:
        return []
    diagrams = [diagram for diagram in (*map(read_layout, report.drawings), *_in_text(report)) if diagram]
    return sorted(diagrams, key=_merit, reverse=True)


def _merit(diagram: Diagram) -> tuple[float, ...]:
    parallel = sum(shown.confidence for shown in diagram.stages.values() if shown.parallel)
    return round(parallel), len(diagram.stages), diagram.figure.form in ("bitmap", "vector"), diagram.confidence


def _in_text(report: Report) -> Iterator[Diagram | None]:
    """All pages are taken together, since a long diagram runs over from one to the next."""
    numbered = [(page.number, line) for page in report.pages for line in page.text.split("\n")]
    lines = [line for _, line in numbered]
    for span in list(mermaid_spans(lines))[:_MOST_IN_TEXT]:
        yield _from_mermaid(lines[span.start : span.stop], numbered[span.start][0])
        lines[span.start : span.stop] = [""] * len(span)
    for span in sorted(art_spans(lines), key=len, reverse=True)[:_MOST_IN_TEXT]:
        if art := art_drawing(lines[span.start : span.stop], numbered[span[len(span) // 4]][0]):
            yield read_layout(*art)


def _from_mermaid(lines: list[str], page: int) -> Diagram | None:
    source = dedent("\n".join(line for line in lines if line.strip()))
    graph = parse_mermaid(source)
    if len(graph.labels) < 3:
        return None
    stages = {stage: shown for stage in STAGES if (shown := graph.shows(stage, LIKELY))}
    figure = Figure(form="mermaid", page=page, text=source)
    return Diagram(figure, tuple(graph.labels.values()), SURE if stages else LIKELY, stages)
