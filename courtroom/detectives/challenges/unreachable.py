"""Whether the Python that meets a check could ever be reached."""

import re

from tree_sitter import Node

from courtroom.analysis.casefile import Casefile
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.source import Site, children, text_of
from courtroom.detectives.challenge import Remark, challenge
from courtroom.records.locations import parse_location
from courtroom.records.verdict import Evidence

_EXIT = re.compile(r"(sys\.exit|exit|quit|os\._exit|os\.abort)\(|assert (False|0)\b")
_NEVER = ("False", "0", "None")


def site_of(case: Casefile, fact: Evidence) -> Site | None:
    """The Python at a fact's location. Of a notebook's cell, its last line."""
    place, layout = parse_location(fact.location), layout_of(case)
    if place.path not in layout.paths or not (source := layout.source(place.path)).is_readable:
        return None
    lines, row = source.text.split("\n"), (place.line or 0) - 1
    starts = [cell.first_row for cell in source.cells] + [len(lines)]
    for cell, end in zip(source.cells, starts[1:], strict=True):
        if cell.number == place.cell:
            row = max((number for number in range(cell.first_row, end) if lines[number].strip()), default=-1)
    if not 0 <= row < len(lines):
        return None
    start = (row, len(lines[row]) - len(lines[row].lstrip()))
    node = source.root.descendant_for_point_range(start, start)
    return None if node is None else Site(source, node)


def _never_reached(case: Casefile, fact: Evidence) -> Remark | None:
    """It stands after an exit, a `raise` or a `return` that nothing guards, or under `if False`."""
    site = site_of(case, fact)
    node = site.node if site else None
    while site and node and (parent := node.parent):
        if parent.child_by_field_name("consequence") == node and _is_never_so(parent):
            return Remark("The code that meets it stands under a condition that is never true.", fact.location)
        # A notebook's later cells can be run by hand, whatever an earlier one did.
        if parent.type == "block" or (parent.type == "module" and not site.source.cells):
            earlier = (one for one in children(parent) if one.end_byte <= node.start_byte)
            if stop := next(filter(_ends_the_run, earlier), None):
                text = "The program always stops before it gets to the code that meets it."
                return Remark(text, Site(site.source, stop).location)
        node = parent
    return None


def _is_never_so(branch: Node) -> bool:
    return text_of(branch.child_by_field_name("condition")) in _NEVER


def _ends_the_run(statement: Node) -> bool:
    if statement.type in ("raise_statement", "return_statement"):
        return True
    return statement.type in ("expression_statement", "assert_statement") and bool(_EXIT.match(text_of(statement)))


cannot_be_reached = challenge("cannot_run", "CODE", found=True)(_never_reached)
only_there_to_be_found = challenge("hollow", "CODE", found=True)(_never_reached)
