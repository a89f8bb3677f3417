"""A student's report, once read."""

from typing import Literal

from pydantic import Field

from courtroom.frozen import Frozen


class Page(Frozen):
    number: int  # From 1.
    text: str  # What a reader sees.
    hidden_text: str = ""
    headings: tuple[str, ...] = ()


class Report(Frozen):
    name: str
    kind: Literal["pdf", "markdown", "docx", "text"]
    pages: tuple[Page, ...]
    notices: tuple[str, ...] = ()
    data: bytes = Field(default=b"", exclude=True, repr=False)  # The file itself, which the store keeps apart.
