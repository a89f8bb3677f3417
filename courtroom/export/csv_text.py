"""Rows as CSV in which everyone's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[=+\-@])')  # Some spreadsheets also cut a line at semicolons.


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def _inert(text: str) -> str:
    """An apostrophe makes a spreadsheet show what it would otherwise compute."""
    return _FORMULA_START.sub(r"\1'", " ".join(text.split()))
