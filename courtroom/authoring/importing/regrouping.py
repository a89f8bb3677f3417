"""Text copied from a browser has no headings or indents. Its groups still show in its words and its sums."""

import re
from itertools import takewhile
from math import isclose

from courtroom.authoring.importing.ladders import levels_among
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import CHOICE, EXTRA, TOTAL, plain_words
from courtroom.records.rubric.faults import shown
from courtroom.text import listed


def nest_alternatives(parent: Entry) -> None:
    """A line such as "Either a file or a table" is followed by the levels of "File" and of "Table"."""
    for title in list(parent.children):
        if title.children or not (choice := CHOICE.search(title.line.words)):
            continue
        words = set(plain_words(title.line.words[choice.end() :]).split())
        for entry in parent.children[parent.children.index(title) + 1 :]:
            if not levels_among(entry.children, None):
                break
            if words.isdisjoint(plain_words(entry.line.name).split()[:1]):
                if len(title.children) < 2:
                    title.doubt = f"{shown(title.line.words)} offers a choice, but all the criteria below it count."
                break
            parent.children.remove(entry)
            title.children.append(entry)


def nest_lettered_parts(parent: Entry) -> None:
    """Parts a), b) and c) that add up to the line before them are its own, however they are indented."""
    for title in list(parent.children):
        if title in parent.children and _amount(title) and not _is_lettered(title):
            parts = list(takewhile(_is_lettered, parent.children[parent.children.index(title) + 1 :]))
            if len(parts) > 1 and isclose(sum(map(_amount, parts)), _amount(title)):
                title.children += parts
                parent.children = [entry for entry in parent.children if entry not in parts]


def _is_lettered(entry: Entry) -> bool:
    return bool(re.match(r"\(?\d?[a-z][.)]", entry.line.words))


def nest_subtotals(parent: Entry) -> None:
    """Lines that are each the sum of the lines after them head groups, and would otherwise count twice."""
    valued = [entry for entry in parent.children if _amount(entry) and not EXTRA.search(entry.line.name)]
    totals = [_amount(entry) for entry in valued if TOTAL.search(entry.line.name)]
    valued = [entry for entry in valued if not TOTAL.search(entry.line.name)]
    if sum(map(_amount, valued)) in (100, *totals, _amount(parent)):
        return
    groups = _groups(valued)
    if sum(len(parts) > 1 for parts in groups.values()) < 2:
        return
    titles = listed((shown(title.line.name) for title in groups), 5)
    if sum(map(len, groups.values())) < len(valued) / 2:
        next(iter(groups)).doubt = f"{titles} may only sum up the lines below them, and would then count twice."
        return
    next(iter(groups)).doubt = f"{titles} were taken for headings, since each is the sum of the lines below it."
    for title, parts in groups.items():
        title.children += parts
        parent.children = [entry for entry in parent.children if entry not in parts]


def _groups(valued: list[Entry]) -> dict[Entry, list[Entry]]:
    groups: dict[Entry, list[Entry]] = {}
    place = 0
    while place < len(valued):
        title, end, total = valued[place], place + 1, 0.0
        while end < len(valued) and total < _amount(title) and not isclose(total, _amount(title)):
            total, end = total + _amount(valued[end]), end + 1
        is_title = (
            isclose(total, _amount(title)) and not title.is_box and not any(child.worth for child in title.children)
        )
        if is_title and (end > place + 2 or groups):
            groups[title], place = valued[place + 1 : end], end
        else:
            place += 1
    return groups


def _amount(entry: Entry) -> float:
    is_clear = entry.worth and not entry.is_level and (entry.is_row or entry.worth.unit in ("points", "percent"))
    return max(entry.worth.most, 0) if entry.worth and is_clear else 0
