"""Blocks to the tree of entries."""

import re

from courtroom.authoring.importing.document import PARAGRAPH, Block
from courtroom.authoring.importing.ladders import are_levels, could_be_level
from courtroom.authoring.importing.outline import Entry, prose
from courtroom.authoring.importing.tables import table_entries
from courtroom.authoring.importing.vocabulary import EACH, is_level_name
from courtroom.authoring.importing.worth import read_line

_LONGEST_TITLE = 80


def outline_of(blocks: list[Block]) -> Entry:
    root = prose("", "")
    path = [(0, root)]
    for block in blocks:
        while path[-1][0] >= block.depth or (path[-1][0] == PARAGRAPH and not _is_title(path[-1][1])):
            path.pop()
        if block.rows:
            path[-1][1].children += table_entries(block)
            continue
        entry = Entry(read_line(block.text), block.written, is_heading=block.is_heading, is_numbered=block.is_numbered)
        if EACH.match(block.text):
            entry = prose(block.text, block.written)
        entry.is_paragraph = block.depth == PARAGRAPH
        path[-1][1].children.append(entry)
        path.append((block.depth, entry))
    for entry in list(root.walk()):
        _nest_flat_levels(entry)
    return root


def _is_title(paragraph: Entry) -> bool:
    """Whether what follows a paragraph is its own. After a sentence that leads in to it, it is the heading's."""
    words = paragraph.line.words
    if EACH.match(words):
        return False
    if paragraph.worth or is_level_name(paragraph.line.name):
        return True
    leads_in = words.endswith((".", "?", "!")) or (words.endswith(":") and len(words.split()) > 4)
    return len(words) < _LONGEST_TITLE and not leads_in


def _nest_flat_levels(parent: Entry) -> None:
    """Copied text loses its indents, which leaves each criterion's name in one list with its levels."""
    runs: list[tuple[Entry, list[Entry]]] = []
    for entry in parent.children:
        if runs and could_be_level(entry) and not entry.is_row and _goes_on(runs[-1][1], entry):
            runs[-1][1].append(entry)
        else:
            runs.append((entry, []))
    titled = [title for title, run in runs if not title.children and run and _heads(title, run)]
    if len(titled) < 2 and parent.source:
        return
    parent.children = []
    for title, run in runs:
        if title in titled:
            title.children = run
        parent.children += [title] if title in titled else [title, *run]


def _goes_on(run: list[Entry], entry: Entry) -> bool:
    """Levels are all written alike, with their points before their words or after."""
    return not run or _leads_with_number(run[0]) == _leads_with_number(entry)


def _leads_with_number(entry: Entry) -> bool:
    return bool(re.match(r"[\s#(\[\]-]*(level )?\d", entry.source, re.IGNORECASE))


def _heads(title: Entry, run: list[Entry]) -> bool:
    is_one_of_them = could_be_level(title) and _leads_with_number(title) == _leads_with_number(run[0])
    return not is_one_of_them and len(title.line.name) < _LONGEST_TITLE and are_levels(run, title.worth)
