"""Whether an analysis is ever carried out. In other courses, functions that nothing calls may be what was asked."""

import re

from tree_sitter import Node

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import layout_of
from courtroom.analysis.program.source import children, text_of
from courtroom.detectives.challenge import Remark, challenge
from courtroom.detectives.challenges.unreachable import site_of
from courtroom.records.verdict import Evidence

_DEFINITIONS = ("function_definition", "class_definition")
_NAME = re.compile(r"\w+")
_NEARLY_ALL = 3 / 4


@shared
def _uncalled(case: Casefile) -> tuple[list[Node], float]:
    """The definitions that no running code names, even through others, and their share of all the code."""
    layout = layout_of(case)
    statements = [one for path in layout.paths for one in children(layout.source(path).root)]
    statements = [one for one in statements if not one.type.startswith("import") or " as " in text_of(one)]
    waiting = [one for one in statements if one.type in _DEFINITIONS]
    running = [text_of(one) for one in statements if one.type not in _DEFINITIONS]
    running += [name for _, name in layout.commands]
    while running:
        named = {name for text in running for name in _NAME.findall(text)}
        called = [one for one in waiting if text_of(one.child_by_field_name("name")) in named]
        waiting = [one for one in waiting if one not in called]
        running = list(map(text_of, called))
    code = [one for one in statements if not one.type.startswith("import")]
    return waiting, _size(waiting) / max(1, _size(code))


def _size(statements: list[Node]) -> int:
    return sum(one.end_byte - one.start_byte for one in statements)


@challenge("hollow", "data.*", "analysis.*", "charts.*", found=True)
def never_carried_out(case: Casefile, fact: Evidence) -> Remark | None:
    """It stands in a function that nothing calls, and so do three quarters of the code."""
    site, (uncalled, share) = site_of(case, fact), _uncalled(case)
    node = site.node if site else None
    while node and node not in uncalled:
        node = node.parent
    if node is None or share < _NEARLY_ALL:
        return None
    return Remark(f"The analysis is never carried out: nothing calls {share:.0%} of the code.", fact.location)
