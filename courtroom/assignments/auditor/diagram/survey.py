"""Every diagram in a report."""

from collections.abc import Iterator
from textwrap import dedent

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.drawings.arrows import arrow_spans, parse_arrows
from courtroom.analysis.drawings.flowchart import Flowchart
from courtroom.analysis.drawings.mermaid import mermaid_spans, parse_mermaid
from courtroom.analysis.drawings.text_art import art_drawing, art_spans
from courtroom.assignments.auditor.diagram.flow import STAGES, Diagram, members_named, part_of, shown_in
from courtroom.assignments.auditor.diagram.layout import read_layout
from courtroom.detectives.probe import GUESS, LIKELY, SURE
from courtroom.records.exhibit import Figure
from courtroom.records.report import Report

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


def _in_text(report: Report) -> Iterator[Diagram]:
    """All pages are taken together, since a long diagram runs over from one to the next."""
    pages = [page.number for page in report.pages for _ in page.text.split("\n")]
    lines = [line for page in report.pages for line in page.text.split("\n")]
    for find, read in ((mermaid_spans, _from_mermaid), (art_spans, _from_art), (arrow_spans, _from_arrows)):
        for span in sorted(find(lines), key=len, reverse=True)[:_MOST_IN_TEXT]:
            source = dedent("\n".join(line for line in lines[span.start : span.stop] if line.strip()))
            if diagram := read(source, pages[span[len(span) // 4]]):  # Its first line may be a page's footer.
                lines[span.start : span.stop] = [""] * len(span)
                yield diagram


def _from_mermaid(source: str, page: int) -> Diagram | None:
    return _from_graph(parse_mermaid(source), Figure(form="mermaid", page=page, text=source), SURE)


def _from_art(source: str, page: int) -> Diagram | None:
    art = art_drawing(source, page, members_named)
    return read_layout(*art) if art else None


def _from_arrows(source: str, page: int) -> Diagram | None:
    """Any process can be written so. Only one with detectives or judges, among other steps, is the architecture."""
    graph = parse_arrows(source)
    parts = set(map(part_of, graph.labels.values()))
    if len(parts - {None}) < 3 or not parts & set(STAGES):
        return None
    return _from_graph(graph, Figure(form="text_art", page=page, text=source), GUESS)


def _from_graph(graph: Flowchart, figure: Figure, confidence: float) -> Diagram | None:
    if len(graph.labels) < 3:
        return None
    stages = {stage: shown for stage in STAGES if (shown := shown_in(graph, stage, min(confidence, LIKELY)))}
    return Diagram(figure, tuple(graph.labels.values()), confidence, stages)
