"""Facts about notebooks, as they were saved."""

import json
import re
from typing import Any, NamedTuple

from courtroom.analysis.casefile import Casefile, Excerpt, shared
from courtroom.detectives.general.own_work import own_paths, undetermined_by, unless_unread, with_bar
from courtroom.detectives.probe import LIKELY, Finding, probe
from courtroom.records.notebook import notebook_cells
from courtroom.text import counted, word_count

NARRATIVE_WORDS = 150
_NOTEBOOK = r"\.ipynb$"
_NONE = Finding(False, "There is no notebook.")


class _Cell(NamedTuple):
    path: str
    kind: str
    excerpt: Excerpt
    saved: dict[str, Any]


@shared
def _cells(case: Casefile) -> list[_Cell]:
    """Those that are not blank."""
    found = []
    for path in own_paths(case, _NOTEBOOK):
        text = case.submission.texts.get(path, "")
        if cells := notebook_cells(text):
            for cell, saved in zip(cells, json.loads(text)["cells"], strict=True):
                found.append(_Cell(path, cell.kind, Excerpt(f"{path}:cell {cell.number}", cell.source), saved))
    return [cell for cell in found if cell.excerpt.content.strip()]


def _unless_unread(case: Casefile, finding: Finding) -> Finding:
    paths = own_paths(case, _NOTEBOOK)
    if others := own_paths(case, r"\.[rq]md$"):
        return undetermined_by(others[0], "only Jupyter's notebooks are read")
    return unless_unread(case, paths, finding) if paths else _NONE


@probe("general.notebook_narrative", "The notebooks explain the work in prose", "Say in Markdown what each step shows.")
def notebook_narrative(case: Casefile) -> Finding:
    """The notebooks' Markdown cells hold 150 words or more, headings aside."""
    words = {
        cell.excerpt: word_count(re.sub(r"(?m)^#.*|<[^<>]*>|\]\([^()]*\)", "", cell.excerpt.content))
        for cell in _cells(case)
        if cell.kind == "markdown"
    }
    total, longest = sum(words.values()), max(words, key=words.__getitem__, default=Excerpt())
    tally, holds = f"Markdown cells hold {counted(total, 'word')}, headings aside", total >= NARRATIVE_WORDS
    finding = Finding(holds, with_bar(tally, holds, NARRATIVE_WORDS), longest)
    return finding if finding.found else _unless_unread(case, finding)


@probe(
    "general.notebook_errors", "A notebook was saved with an error in its output", "Mend the cell, and run it again."
)
def notebook_errors(case: Casefile) -> Finding:
    """A cell's saved output is a traceback."""
    for cell in _cells(case):
        if any(output.get("output_type") == "error" for output in cell.saved.get("outputs", ())):
            return Finding(True, "A cell ended in an error when it was last run.", cell.excerpt)
    return _unless_unread(case, Finding(False, "No saved output is an error. The notebooks were read, not run."))


@probe(
    "general.notebook_out_of_order", "A notebook's cells were run out of order", "Restart the kernel and run all cells."
)
def notebook_out_of_order(case: Casefile) -> Finding:
    """By the saved execution counts, a cell was run before the one above it."""
    last: dict[str, int] = {}
    for cell in _cells(case):
        if isinstance(count := cell.saved.get("execution_count"), int):
            if count < last.get(cell.path, 0):
                rationale = f"A cell has the execution count {count}, and the one above it {last[cell.path]}."
                return Finding(True, rationale, cell.excerpt)
            last[cell.path] = count
    rationale = "The execution counts rise from top to bottom." if last else "No execution counts were saved."
    return _unless_unread(case, Finding(False, rationale, confidence=LIKELY))
