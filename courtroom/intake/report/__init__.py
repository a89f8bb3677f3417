"""Finding a student's report, reading it, and drawing its pages."""

from courtroom.intake.report.choose import report_candidates
from courtroom.intake.report.images import figure_png, page_png, picture_png
from courtroom.intake.report.read import read_report

__all__ = ["figure_png", "page_png", "picture_png", "read_report", "report_candidates"]
