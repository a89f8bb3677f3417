"""Facts about the report's diagrams. What the text says of a diagram proves nothing."""

import re
from functools import partial

from courtroom.analysis.casefile import Casefile, report_excerpt
from courtroom.analysis.prose.language import NOT_ENGLISH, foreign_language
from courtroom.assignments.auditor.code import orchestration
from courtroom.assignments.auditor.code.auditor import topology_of
from courtroom.assignments.auditor.diagram.flow import STAGES, Diagram, Shown, members_of
from courtroom.assignments.auditor.diagram.survey import diagrams_of
from courtroom.assignments.auditor.diagram.vision import with_second_opinion
from courtroom.assignments.auditor.vocabulary import Stage
from courtroom.detectives.probe import GUESS, LIKELY, SURE, Finding, probe
from courtroom.detectives.report_guards import needs_report
from courtroom.intake.report.child.geometry import Box
from courtroom.records.exhibit import Figure, Topology
from courtroom.records.report import NO_OCR, Drawing, Report
from courtroom.text import shorten

_diagram_probe = partial(probe, evidence_class="DIAGRAM", detective="vision_inspector")
_FORMS = {"bitmap": "a picture", "vector": "a drawing", "text_art": "text art", "mermaid": "Mermaid source"}
_FAILURE = re.compile(r"error|fail|abort", re.IGNORECASE)
_LABELS_QUOTED = 24
_FIGURE_SHARE = 0.12  # Of the page.
_FEW_LETTERS = 8
_BRANCH = "Draw each detective and each judge on its own branch, with arrows that split before and join after."
_RENDER = "Show the graph in the report as a picture, with every node and edge, not as Mermaid source or text art."


def _about(diagram: Diagram, found: bool | None, rationale: str, confidence: float, contradictions: int = 0) -> Finding:
    labels = " · ".join(label.split("\n")[0] for label in diagram.labels[:_LABELS_QUOTED])
    excerpt = report_excerpt(diagram.figure.page, diagram.figure.text or labels)
    return Finding(found, rationale, excerpt, confidence, diagram.figure, contradictions=contradictions)


def _may_hide_more(report: Report) -> bool:
    """Whether a picture went unread, or is so blurred that most of its labels did."""
    return bool(report.unread_pictures or report.unread_pages or _blurred(report))


def _blurred(report: Report) -> Figure | None:
    return next((drawing.figure for drawing in report.drawings if _is_blurred(drawing)), None)


def _is_blurred(drawing: Drawing) -> bool:
    """Half of its labels are illegible, or it is as large as a figure and hardly a letter was seen in it."""
    labels = [label.text for label in drawing.labels]
    is_large = drawing.figure.box is not None and Box(*drawing.figure.box).area > _FIGURE_SHARE
    return labels.count("") >= max(2, len(labels) / 2) or (is_large and len("".join(labels)) < _FEW_LETTERS)


def _unsettled(report: Report, rationale: str) -> Finding:
    """With the blurred picture, if that is the cause: the instructor may be able to read it."""
    if report.lacked_ocr:
        return Finding(None, f"{rationale} {NO_OCR}.")
    if figure := _blurred(report):
        return Finding(None, rationale, report_excerpt(figure.page, ""), exhibit=figure)
    return Finding(None, rationale)


def _is_in_doubt(case: Casefile, report: Report) -> bool:
    """No parallel stage was seen, so the real diagram may be the picture that could not be read."""
    seen = (shown.parallel for diagram in diagrams_of(case) for shown in diagram.stages.values())
    return _may_hide_more(report) and not any(seen)


def _no_diagram(report: Report) -> Finding:
    if _may_hide_more(report):
        return _unsettled(report, "The diagram may be one of the report's pictures that could not be read.")
    if pictures := [drawing.figure for drawing in report.drawings if drawing.figure.form == "bitmap"]:
        rationale = "The report has pictures, but none was made out to be an architecture diagram."
        return Finding(False, rationale, report_excerpt(pictures[0].page, ""), GUESS, pictures[0])
    rationale = "The report has no diagram, as a picture, a drawing, text art or Mermaid."
    return Finding(False, rationale, confidence=GUESS if report.is_scanned else LIKELY)


def _drawn(case: Casefile, stage: Stage) -> tuple[Diagram, Shown] | None:
    """The best drawing of a stage. The stages may be in separate figures."""
    drawings = [(diagram, diagram.stages[stage]) for diagram in diagrams_of(case) if stage in diagram.stages]
    return max(drawings, key=lambda drawn: (drawn[1].parallel, drawn[1].confidence), default=None)


def _may_be_translated(case: Casefile, stage: Stage) -> bool:
    """Whether the stage's members may be drawn under names in another language."""
    drawn = _drawn(case, stage)
    is_made_out = drawn is not None and (drawn[1].parallel or len(drawn[1].members) >= 2)
    return not is_made_out and bool(foreign_language(case))


def _stage(case: Casefile, report: Report, stage: Stage) -> Finding:
    if not (diagrams := diagrams_of(case)):
        return _no_diagram(report)
    drawn = _drawn(case, stage)
    if _may_hide_more(report) and not (drawn and drawn[1].parallel):
        return _unsettled(report, f"No parallel {stage}s were found, but one of the pictures could not be read.")
    if _may_be_translated(case, stage):
        return _about(diagrams[0], None, f"{NOT_ENGLISH}, and the {stage}s are known only by their English names.", 0)
    if drawn is None:
        return _about(diagrams[0], False, f"No {stage}s were made out in any diagram.", GUESS)
    diagram, shown = drawn
    rationale = f"In the diagram on page {diagram.figure.page}, the {stage}s are {shown.how}."
    return _about(diagram, shown.parallel, rationale, min(shown.confidence, diagram.confidence))


@_diagram_probe(
    "diagram.present",
    "The report shows an architecture diagram",
    _RENDER,
)
@needs_report
def present(case: Casefile, report: Report) -> Finding:
    """There is a bitmap, vector drawing, text art or Mermaid source of joined steps. Logos and screenshots are not."""
    if diagram := max(diagrams_of(case), key=lambda diagram: diagram.confidence, default=None):
        rationale = f"Page {diagram.figure.page} has a diagram, as {_FORMS[diagram.figure.form]}."
        return with_second_opinion(case, _about(diagram, True, rationale, diagram.confidence), lambda sight: True)
    return with_second_opinion(case, _no_diagram(report), lambda sight: True)


@_diagram_probe(
    "diagram.parallel",
    "A diagram shows parallel branches and their join",
    _BRANCH,
)
@needs_report
def parallel(case: Casefile, report: Report) -> Finding:
    """The detectives or the judges are drawn on separate branches that join, from top to bottom or left to right."""
    findings = [_stage(case, report, stage) for stage in STAGES]
    best = max(findings, key=lambda finding: (bool(finding.found), finding.found is None, finding.confidence))
    return with_second_opinion(case, best, lambda sight: sight.detectives_parallel or sight.judges_parallel)


@_diagram_probe(
    "diagram.detectives_parallel",
    "A diagram shows the detectives in parallel",
    _BRANCH,
)
@needs_report
def detectives_parallel(case: Casefile, report: Report) -> Finding:
    """Two or more detectives are drawn on separate branches that join."""
    return with_second_opinion(case, _stage(case, report, "detective"), lambda sight: sight.detectives_parallel)


@_diagram_probe(
    "diagram.judges_parallel",
    "A diagram shows the judges in parallel",
    _BRANCH,
)
@needs_report
def judges_parallel(case: Casefile, report: Report) -> Finding:
    """Two or more judges are drawn on separate branches that join."""
    return with_second_opinion(case, _stage(case, report, "judge"), lambda sight: sight.judges_parallel)


@_diagram_probe(
    "diagram.rendered",
    "The diagram is a finished figure",
    _RENDER,
)
@needs_report
def rendered(case: Casefile, report: Report) -> Finding:
    """A diagram is a bitmap or a vector drawing, or Mermaid in a Markdown report, which git hosts draw."""
    finished = ("bitmap", "vector", "mermaid") if report.kind == "markdown" else ("bitmap", "vector")
    diagrams = diagrams_of(case)
    diagram = next((diagram for diagram in diagrams if diagram.figure.form in finished), None)
    if diagram and not _is_in_doubt(case, report):
        rationale = f"The diagram on page {diagram.figure.page} is shown as a figure."
        finding = _about(diagram, True, rationale, diagram.confidence)
    elif diagrams and not _may_hide_more(report):
        finding = _about(diagrams[0], False, f"The diagram is only {_FORMS[diagrams[0].figure.form]}.", LIKELY)
    else:
        finding = _no_diagram(report)
    return with_second_opinion(case, finding, lambda sight: True)


@_diagram_probe(
    "diagram.only_source",
    "The diagram is only unrendered source",
    _RENDER,
)
@needs_report
def only_source(case: Casefile, report: Report) -> Finding:
    """Every diagram is Mermaid source, in a report whose reader sees it as code."""
    diagrams = diagrams_of(case)
    if not diagrams or report.kind == "markdown" or any(diagram.figure.form != "mermaid" for diagram in diagrams):
        return Finding(False, "No diagram is left as source alone.")
    if _may_hide_more(report):
        return Finding(None, "There is Mermaid source, and a picture that could not be read.")
    return _about(diagrams[0], True, f"Page {diagrams[0].figure.page} has Mermaid source, which was not drawn.", SURE)


@probe(
    "diagram.matches_code",
    "The diagram matches the graph in the code",
    "Draw the graph that the code builds: the same detectives and judges, in parallel only where they really are.",
    "CLAIM",
    "evidence_aggregator",
)
@needs_report
def matches_code(case: Casefile, report: Report) -> Finding:
    """Each stage is drawn parallel exactly if it is so in the code, and no member or failure route is only drawn."""
    if not (diagrams := diagrams_of(case)) or _is_in_doubt(case, report):
        return _no_diagram(report)
    in_code: dict[Stage, Finding] = {
        "detective": orchestration.detectives_parallel.find(case),
        "judge": orchestration.judges_parallel.find(case),
    }
    if any(finding.found is None for finding in in_code.values()):
        return _about(diagrams[0], None, "The code's graph could not be recovered, to compare the diagram with.", 0)
    topology = topology_of(case)
    if topology is None:
        return _about(diagrams[0], False, "The code builds no graph for the diagram to match.", LIKELY)
    differences = [
        difference
        for stage, finding in in_code.items()
        if (difference := _difference(stage, _drawn(case, stage), bool(finding.found), topology))
    ]
    differences += _failure_route_only_drawn(diagrams[0], topology)
    confidence = min(LIKELY, *(finding.confidence for finding in in_code.values()))
    confidence = min([confidence, *(drawn[1].confidence for stage in STAGES if (drawn := _drawn(case, stage)))])
    if differences and _may_hide_more(report):
        return _unsettled(report, "One diagram differs from the code, but another picture could not be read.")
    if differences and any(_may_be_translated(case, stage) for stage in STAGES):
        return _about(diagrams[0], None, f"{NOT_ENGLISH}, so the diagram could not be compared with the code.", 0)
    if differences:
        return _about(diagrams[0], False, " ".join(differences), confidence)
    return _about(diagrams[0], True, "The diagram and the code have the same parallel stages.", confidence)


def _failure_route_only_drawn(diagram: Diagram, topology: Topology) -> list[str]:
    label = next((label for label in diagram.labels if _FAILURE.search(label)), None)
    if label is None or any(edge.kind in ("conditional", "send") for edge in topology.edges):
        return []
    words = shorten(" ".join(label.split()), 40)
    return [f"The diagram shows a route for failures, at “{words}”, and every edge in the code is fixed."]


def _difference(stage: Stage, drawn: tuple[Diagram, Shown] | None, is_parallel: bool, topology: Topology) -> str:
    nodes = [node.name for node in topology.nodes if node.role == stage]
    if drawn is None:
        return f"The code has {stage}s, and the diagram shows none." if nodes else ""
    shown = drawn[1]
    if not nodes:
        return f"The diagram shows {stage}s, and the code's graph has none."
    if shown.parallel != is_parallel:
        where, other = ("diagram", "code") if shown.parallel else ("code", "diagram")
        return f"The {stage}s are parallel in the {where}, but not in the {other}."
    built = members_of(nodes, stage)
    if len(built) == len(nodes) > 1 and (extra := shown.members - built):  # Only where every node's name tells.
        return f"The diagram shows a {' and a '.join(sorted(extra))}, which the code's graph lacks."
    return ""
