"""Blocks to the tree of entries."""

import re
from dataclasses import replace
from itertools import pairwise

from courtroom.authoring.importing.document import PARAGRAPH, Block
from courtroom.authoring.importing.ladders import are_levels, could_be_level, levels_among
from courtroom.authoring.importing.lifting import level_uneven_indents, lift_worths, open_repeated_captions
from courtroom.authoring.importing.outline import Entry, prose
from courtroom.authoring.importing.regrouping import nest_alternatives, nest_lettered_parts, nest_subtotals
from courtroom.authoring.importing.tables import table_entries
from courtroom.authoring.importing.vocabulary import EACH, RUBRIC, is_level_name
from courtroom.authoring.importing.worth import Worth, read_line
from courtroom.records.rubric.faults import shown

_LONGEST_TITLE = 80
_NEXT_LEVEL = re.compile(r"\n|[,;.]\s+(?=\d+ ?(?:points?\b|pts?\b|marks?\b|[:=]))")
_SENTENCE = re.compile(r"^(\S+\s+){4}|\b(is|are|will|each|follow\w+|like|gets?)\b", re.IGNORECASE)


def outline_of(blocks: list[Block]) -> Entry:
    root = prose("", "")
    path = [(0, root)]
    for block in blocks:
        while path[-1][0] >= block.depth or (path[-1][0] == PARAGRAPH and not _is_title(path[-1][1])):
            path.pop()
        if block.rows:
            _reopen_title(path)
            path[-1][1].children += table_entries(block)
            continue
        entry = Entry(read_line(block.text), block.written, is_heading=block.is_heading, is_numbered=block.is_numbered)
        if EACH.match(block.text):
            entry = prose(block.text, block.written)
        entry.is_paragraph = block.depth == PARAGRAPH
        path[-1][1].children.append(entry)
        path.append((block.depth, entry))
    open_repeated_captions(root)
    for entry in list(root.walk()):
        _split_written_levels(entry)
        lift_worths(entry)
        level_uneven_indents(entry)
        _label_unknown_levels(entry)
        _nest_flat_levels(entry)
        _follow_the_neighbours(entry)
        _number_like_the_neighbours(entry)
        nest_alternatives(entry)
        nest_lettered_parts(entry)
        if not any(child.is_heading for child in entry.children):
            nest_subtotals(entry)
    return root


def _reopen_title(path: list[tuple[int, Entry]]) -> None:
    """In copied text a heading is a paragraph, and one sentence may stand between it and its table."""
    above = path[-1][1].children[-2:]
    if len(above) == 2 and all(entry.is_paragraph for entry in above) and above[0].worth and not above[1].worth:
        above[0].children.append(path[-1][1].children.pop())
        path.append((PARAGRAPH, above[0]))


def _is_title(paragraph: Entry) -> bool:
    """Whether what follows a paragraph is its own. After a sentence that leads in to it, it is the heading's."""
    words = paragraph.line.words
    if EACH.match(words):
        return False
    if paragraph.worth or is_level_name(paragraph.line.name):
        return True
    leads_in = words.endswith((".", "?", "!")) or (words.endswith(":") and _SENTENCE.search(words))
    return len(words) < _LONGEST_TITLE and not leads_in


def _nest_flat_levels(parent: Entry) -> None:
    """Copied text loses its indents, which leaves each criterion's name in one list with its levels."""
    runs: list[tuple[Entry, list[Entry]]] = []
    for entry, following in pairwise([*parent.children, prose("", "")]):
        if runs and could_be_level(entry) and not entry.is_row and _goes_on(runs[-1][1], entry, following):
            runs[-1][1].append(entry)
        else:
            runs.append((entry, []))
    titled = [title for title, run in runs if not title.children and run and _heads(title, run)]
    nested = [child for child in parent.children if levels_among(child.children, child.worth)]
    if len(titled) + len(nested) < 2 and parent.source:
        return
    parent.children = []
    for title, run in runs:
        if title in titled:
            title.children = run
        parent.children += [title] if title in titled else [title, *run]


def _split_written_levels(entry: Entry) -> None:
    """Levels may share one cell or one sentence: "0 points for none, 2 points for all"."""
    if entry.children or entry.is_level:
        return
    pieces = [Entry(read_line(piece)) for piece in _NEXT_LEVEL.split(entry.line.detail)]
    if levels := levels_among([piece for piece in pieces if piece.line.words], entry.worth):
        entry.children = levels
        entry.line = replace(entry.line, detail="\n".join(one.line.words for one in pieces if one not in levels))


def _label_unknown_levels(parent: Entry) -> None:
    """In a list of "Name: words" whose names are mostly those of levels, the others are levels too."""
    named = [entry for entry in parent.children if entry.line.detail and len(entry.line.name.split()) < 4]
    named = [entry for entry in named if not entry.line.words.startswith(f"{entry.line.name}\n")]  # Those are titles.
    known = [entry for entry in named if is_level_name(entry.line.name)]
    if len(named) > len(known) > max(1, len(named) / 2) and not any(entry.worth or entry.is_row for entry in named):
        for entry in named:
            entry.label, entry.is_level = entry.line.name, True
            entry.line = replace(entry.line, words=entry.line.detail)


def _follow_the_neighbours(parent: Entry) -> None:
    """Alone, "1 point" and "2 points" might add up. Among lists of levels that are written so, they are levels."""
    lists = [child for child in parent.children if child.children and all(map(_is_valued_item, child.children))]
    unsure = [title for title in lists if not levels_among(title.children, title.worth)]
    if len(unsure) * 2 > len(lists):
        return
    for title in unsure:
        values = {entry.worth.most for entry in title.children if entry.worth}
        if len(values) == len(title.children) and not title.worth:
            for entry in title.children:
                entry.is_level = True


def _number_like_the_neighbours(parent: Entry) -> None:
    """In a rubric whose criteria have the levels 1 to 4, so has one with a list that is numbered 1 to 4."""
    if not RUBRIC.search(parent.line.name):
        return
    ladders = [levels_among(child.children, child.worth) for child in parent.children]
    known = [sorted(level.worth.most for level in levels if level.worth) for levels in ladders if levels]
    for title, levels in zip(parent.children, ladders, strict=True):
        items = [child for child in title.children if child.is_numbered and not child.worth]
        if items and not levels and list(range(1, len(items) + 1)) in known:
            title.doubt = f"The numbers of the list under {shown(title.line.name)} were taken for its levels' points."
            for number, item in enumerate(items, 1):
                item.line, item.is_level = replace(item.line, worth=Worth(number)), True


def _is_valued_item(entry: Entry) -> bool:
    return bool(entry.worth) and could_be_level(entry) and _leads_with_number(entry) and not entry.is_row


def _goes_on(run: list[Entry], entry: Entry, following: Entry) -> bool:
    """Levels are all written alike. A line with points that is unlike the next one is their title."""
    if run:
        return _are_written_alike(run[0], entry)
    return not could_be_level(following) or _are_written_alike(entry, following)


def _are_written_alike(one: Entry, other: Entry) -> bool:
    return one.is_box == other.is_box and (one.is_box or _leads_with_number(one) == _leads_with_number(other))


def _leads_with_number(entry: Entry) -> bool:
    return bool(re.match(r"[\s#(\[\]-]*(level )?\d", entry.source, re.IGNORECASE))


def _heads(title: Entry, run: list[Entry]) -> bool:
    is_one_of_them = could_be_level(title) and _are_written_alike(title, run[0])
    if is_one_of_them or EACH.match(title.line.words):
        return False
    return len(title.line.name) < 2 * _LONGEST_TITLE and are_levels(run, title.worth)
