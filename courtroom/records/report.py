"""A student's report, once read."""

from typing import Literal

from pydantic import Field

from courtroom.records.exhibit import Figure
from courtroom.records.frozen import Frozen

NO_OCR = "OCR is not available on this machine; `courtroom doctor` says why"


class Page(Frozen):
    number: int  # From 1.
    text: str  # What a reader sees, line by line, with an empty line between paragraphs.
    hidden_text: str = ""
    headings: tuple[str, ...] = ()  # Each is also a line of `text`.
    heading_levels: tuple[int, ...] = ()  # One for each heading, from 1 for the outermost.
    scanned: bool = False  # The text was recognised in a picture, and may be misspelt.


class Label(Frozen):
    """A block of text in a drawing."""

    text: str  # Long blocks in bitmaps are read only in part.
    box: tuple[float, float, float, float]  # Left, top, right and bottom, in any unit that is square.
    lines: int = 1


class Drawing(Frozen):
    """A picture or a group of shapes, which may be a diagram."""

    figure: Figure
    labels: tuple[Label, ...] = ()
    links: tuple[tuple[int, int], ...] = ()  # Neighbouring labels, by index, that a straight line joins.
    arrows: int = 0  # Arrowheads, where they can be counted.
    png: bytes = Field(default=b"", repr=False)  # The picture, in a report that has no page to cut it from.


class Report(Frozen):
    name: str
    kind: Literal["pdf", "markdown", "docx", "text"]
    pages: tuple[Page, ...]
    drawings: tuple[Drawing, ...] = ()
    unread_pictures: int = 0  # Any of them may be a diagram.
    unread_pages: int = 0  # Scans that OCR did not read.
    lacked_ocr: bool = False  # Which is why they went unread.
    notices: tuple[str, ...] = ()
    data: bytes = Field(default=b"", exclude=True, repr=False)  # The file itself, which the store keeps apart.

    @property
    def is_scanned(self) -> bool:
        return any(page.scanned for page in self.pages)
