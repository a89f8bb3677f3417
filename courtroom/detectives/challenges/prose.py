"""Whether the writing that meets a check says anything. A check that only seeks a phrase gains nothing by padding."""

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.prose.padding import padding_in
from courtroom.detectives.challenge import Remark, challenge
from courtroom.records.locations import parse_location
from courtroom.records.notebook import notebook_cells
from courtroom.records.verdict import Evidence


@challenge("hollow", "general.readme", "general.notebook_narrative", found=True)
def padded_document(case: Casefile, fact: Evidence) -> Remark | None:
    """The document, or the notebook's prose, repeats itself or is filler."""
    place = parse_location(fact.location)
    text = case.submission.texts.get(place.path, "")
    if place.cell:
        text = "\n".join(cell.source for cell in notebook_cells(text) or () if cell.kind == "markdown")
    sign = padding_in(text)
    return Remark(f"The prose of {place.path} {sign}.", fact.location) if sign else None


@challenge("hollow", "report.*", found=True)
def padded_report(case: Casefile, fact: Evidence) -> Remark | None:
    """The report as a whole, or the passage that meets the check, repeats itself or is filler."""
    if sign := _padding_in_report(case):
        return Remark(f"The report {sign}.", fact.location)
    sign = padding_in(fact.content)
    return Remark(f"A passage that meets a check {sign}.", fact.location) if sign else None


@shared
def _padding_in_report(case: Casefile) -> str:
    report = case.submission.report
    return padding_in("\n".join(page.text for page in report.pages)) if report else ""
