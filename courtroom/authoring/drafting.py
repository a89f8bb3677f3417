"""Criteria and checks that a model proposes from an assignment's prose. Nothing is used until it is approved."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Literal

from pydantic import Field

from courtroom.authoring.editing import add_check, add_criterion, blank, examined
from courtroom.authoring.table import ABOUT_THE_REPORT
from courtroom.detectives.facts import BUILT_IN
from courtroom.errors import CourtroomError
from courtroom.records.frozen import Frozen
from courtroom.records.question import Ask
from courtroom.store.rubrics import Document

LONGEST_PROSE = 4000  # Characters. More would not fit a small model's context beside the instruction.
_FACTS = (
    *("general.tests", "general.readme", "general.ci", "general.dependencies", "general.type_annotations"),
    *("general.docstrings", "general.notebook_narrative", "history.commits", "history.messages"),
)
_ORNAMENT = re.compile(r"^\d+[.)] *|^[-*#] *| *\(\d[^()]*\)$")  # Numbering, and points in brackets.
_OUTLINE = (
    "The text above is an assignment. List the criteria on which it says the work is graded, each in a few words."
)
_DETAIL = """The text above is an assignment. Describe its grading criterion "{name}".
about: where the evidence for it is. points: what the text says it is worth, or else 0.
poor, adequate, excellent: one short sentence each on such work.
The lists hold only what the text demands for this criterion, and may be empty.
files: names of files. packages: names of packages. calls: qualified Python names, such as pandas.read_csv.
headings: sections of the report. facts: ids from this list:
{facts}"""


class Outline(Frozen):
    criteria: list[str] = Field(min_length=1, max_length=10)


class Detail(Frozen):
    """Flat and short, so that a small model can fill it in."""

    about: Literal["repository", "report"]
    points: int
    poor: str = Field(max_length=200)
    adequate: str = Field(max_length=200)
    excellent: str = Field(max_length=200)
    files: list[str] = Field(max_length=3)
    packages: list[str] = Field(max_length=3)
    calls: list[str] = Field(max_length=3)
    headings: list[str] = Field(max_length=3)
    facts: list[str] = Field(max_length=3)


def draft_criteria(ask: Ask, prose: str) -> Iterator[Document]:
    """One at a time, since each takes a question of its own. Together they make a valid rubric."""
    if not prose.strip():
        raise CourtroomError("Paste the assignment's text first.")
    if len(prose) > LONGEST_PROSE:
        raise CourtroomError(f"The text is over {LONGEST_PROSE:,} characters. Paste only the part about grading.")
    outline = ask(_OUTLINE, prose, Outline)
    bare = (_ORNAMENT.sub("", " ".join(name.split())) for name in (outline.criteria if outline else ()))
    names = list(dict.fromkeys(filter(None, bare)))
    if not names:
        raise CourtroomError("The model gave no usable list of criteria. Try a larger model, or a shorter text.")
    document, facts = blank("Draft"), "\n".join(f"{fact}: {BUILT_IN[fact].goal}" for fact in _FACTS)
    sections = _sections(prose, names)
    for name in names:
        criterion = add_criterion(document, name)
        section = sections.get(name, prose)
        if detail := ask(_DETAIL.format(name=name, facts=facts), section, Detail):
            _fill_in(document, criterion, detail, section)
        yield deepcopy(criterion)


def _sections(prose: str, names: list[str]) -> dict[str, str]:
    """From the line that a criterion's name opens, to the next such line. A small model mixes up the others."""
    openings = {name: re.search(rf"(?im)^[\W\d]{{0,12}}{re.escape(name)}", prose) for name in names}
    starts = {name: opening.start() for name, opening in openings.items() if opening}
    return {
        name: prose[start : min((other for other in starts.values() if other > start), default=len(prose))]
        for name, start in starts.items()
    }


def _fill_in(document: Document, criterion: Document, detail: Detail, prose: str) -> None:
    """Points and names that the prose does not hold were made up, and are dropped."""
    if detail.about == "report" and ABOUT_THE_REPORT.search(prose):
        criterion["target_artifact"] = "pdf_report"
    levels = {"1": detail.poor, "3": detail.adequate, "5": detail.excellent}
    criterion["levels"] = {score: text for score, text in levels.items() if text.strip()}
    if 0 < detail.points <= 1000 and str(detail.points) in re.findall(r"\d+", prose):
        criterion["points"] = detail.points
    criterion["checks"] = [{"id": fact} for fact in dict.fromkeys(detail.facts) if fact in _FACTS]
    proposals = (
        ("file", "Has the file", detail.files),
        ("dependency", "Declares the package", detail.packages),
        ("call", "Calls", detail.calls),
        ("report_section", "The report has the section", detail.headings if ABOUT_THE_REPORT.search(prose) else []),
    )
    for probe, goal, values in proposals:
        for value in dict.fromkeys(map(str.strip, values)):
            if value and (value.rpartition(".")[2] if probe == "call" else value).lower() in prose.lower():
                add_check(document, criterion, f"{goal} {value}", probe, value=value)
                if examined(document)[1]:
                    criterion["checks"].pop()
