"""Documents that are not a student's report, going by what they hold: a figure, a published paper, a handout."""

import re
from dataclasses import dataclass

from courtroom.records.report import Report

_SENTENCE = re.compile(r"(?:[^\W\d]+,?\s+){5}[^\W\d]+[.!?]|\w{6}。")
_CAPTION = re.compile(r"^Fig(?:ure|\.)? ?\d.*", re.MULTILINE)
_FIGURE_PAGES = 2
_FIGURE_LETTERS = 1000
_PUBLISHER = re.compile(
    r"arXiv:\s?\d{4}\.\d{4,5}v\d|\bdoi(?:\.org/|:\s?)10\.\d{4}|\bISSN\b|Published (?:as|in|by|online)\b"
    r"|Proceedings of|Conference on|Journal of|(?:©|Copyright)\s?(?:19|20)\d\d",
    re.IGNORECASE,
)
_REFERENCES = re.compile(r"^\W*\d*\W*(?:references|bibliography)\W*$", re.IGNORECASE | re.MULTILINE)
_RUN = 24  # Letters in a row that two texts must share, so that a common phrase does not count.


def is_figure(report: Report) -> bool:
    """A few labels, with no sentence but a caption."""
    text = _CAPTION.sub("", "\n".join(page.text for page in report.pages))
    is_short = len(text) < _FIGURE_LETTERS and len(report.pages) <= _FIGURE_PAGES
    return report.kind == "pdf" and is_short and not report.unread_pages and not _SENTENCE.search(text)


def is_published(report: Report) -> bool:
    """Its first page has an abstract and a publisher's mark. A report has such marks only among its references."""
    front = _REFERENCES.split(report.pages[0].text)[0]
    return report.kind == "pdf" and "abstract" in front.lower() and bool(_PUBLISHER.search(front))


@dataclass(frozen=True)
class Handouts:
    """The documents that came with the starter repository."""

    digests: frozenset[bytes] = frozenset()
    reports: tuple[Report, ...] = ()

    def has_copy_of(self, report: Report) -> bool:
        """Saved again, perhaps, but with no word or picture of the student's."""
        return bool(_letters(report)) and any(_content(one) == _content(report) for one in self.reports)

    def share_of(self, report: Report) -> float:
        """How much of the report's text was handed out."""
        given = {run for one in self.reports for run in _runs(one)}
        runs = _runs(report) if given else []
        return sum(run in given for run in runs) / max(1, len(runs))


def _letters(report: Report) -> str:
    return re.sub(r"\W", "", "".join(page.text for page in report.pages))


def _content(report: Report) -> object:
    labels = [[label.text for label in drawing.labels] for drawing in report.drawings]
    return _letters(report), labels, report.unread_pictures if report.lacked_ocr else 0


def _runs(report: Report) -> list[str]:
    letters = _letters(report)
    return [letters[start : start + _RUN] for start in range(len(letters) - _RUN + 1)]
