"""Pages and figures as PNG, for the dashboard and the vision model."""

from base64 import b64decode

from courtroom.intake.report.child.limits import Refused
from courtroom.intake.report.process import in_child
from courtroom.records.exhibit import Figure
from courtroom.records.report import Report


def page_png(report: Report, page: int, mark: str = "") -> bytes | None:
    """A page, with the passage `mark` highlighted. None where there is no such fixed page."""
    return _draw("draw.page", report, page, mark)


def figure_png(report: Report, figure: Figure) -> bytes | None:
    """A bitmap or vector figure. None for text art and Mermaid, whose source is in the figure."""
    if figure.box:
        return _draw("draw.region", report, figure.page, figure.box)
    return next((drawing.png for drawing in report.drawings if drawing.figure == figure and drawing.png), None)


def picture_png(data: bytes) -> bytes | None:
    """A picture file of any usual format, at a size for a model. None if it is not one."""
    try:
        return b64decode(in_child("pictures.as_png", data))
    except Refused:
        return None


def _draw(task: str, report: Report, page: int, detail: object) -> bytes | None:
    if report.kind != "pdf" or not report.data or not 1 <= page <= len(report.pages):
        return None
    try:
        return b64decode(in_child(task, report.data, page, detail))
    except Refused:
        return None
