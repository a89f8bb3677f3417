"""The cells of a Jupyter notebook."""

import json
from typing import NamedTuple


class NotebookCell(NamedTuple):
    number: int  # From 1, Markdown cells included.
    kind: str
    source: str


def other_language_of(text: str) -> str:
    """The language of its kernel, such as R. Empty for Python, or if it does not say."""
    try:
        language = str(json.loads(text)["metadata"]["kernelspec"]["language"] or "")
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    return "" if "python" in language.lower() else language[:20]


def notebook_cells(text: str) -> list[NotebookCell] | None:
    """None if it is not a valid notebook."""
    try:
        cells = enumerate(json.loads(text)["cells"], 1)
        return [NotebookCell(number, cell["cell_type"], "".join(cell["source"])) for number, cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
