"""The cells of a Jupyter notebook."""

import json
from typing import NamedTuple


class NotebookCell(NamedTuple):
    number: int  # From 1, Markdown cells included.
    kind: str
    source: str


def notebook_cells(text: str) -> list[NotebookCell] | None:
    """None if it is not a valid notebook."""
    try:
        cells = enumerate(json.loads(text)["cells"], 1)
        return [NotebookCell(number, cell["cell_type"], "".join(cell["source"])) for number, cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
