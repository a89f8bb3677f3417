"""The criteria of a page that gives no points."""

import re
from dataclasses import replace

from courtroom.authoring.importing.found import Findings, Found, name_of
from courtroom.authoring.importing.ladders import could_be_level
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import EXTRA, RUBRIC, plain_words, rank_of
from courtroom.authoring.importing.worth import Worth, read_line
from courtroom.records.rubric.faults import shown

_COUNTS_LEVELS = re.compile(r"\(\d+ levels\)")
_SCORED_FROM = re.compile(r"\b(?:scored?|graded?|rated|scale) (?:from |of |on a )?([01]) ?(?:to|[-–]) ?(\d|10)\b", re.I)
_THE_BEST = re.compile(r"\b(top|highest|best)\b", re.IGNORECASE)


def unvalued_criteria(root: Entry, with_levels: list[Found], findings: Findings) -> list[Found]:
    """Those with named levels and the boxes to tick, or else what is listed under the rubric's heading."""
    sections = [entry for entry in root.walk() if entry.children and RUBRIC.search(entry.line.name)]
    taken = [entry for entry in root.walk() if EXTRA.search(entry.line.name)]
    taken += [*(found.entry for found in with_levels), *(level for scale in findings.scales for level in scale)]
    skipped = {one for entry in taken for one in entry.walk()}
    if with_levels:
        boxes = dict.fromkeys(box for section in sections for box in _outermost(section, skipped, only_boxes=True))
        order = {entry: place for place, entry in enumerate(root.walk())}
        return sorted([*with_levels, *map(Found, boxes)], key=lambda found: order[found.entry])
    findings.scales = findings.scales or _scales_in_prose(sections, findings)
    for section in reversed(sections):
        alike = [other for other in sections if plain_words(other.line.name) == plain_words(section.line.name)]
        titles = [entry for one in alike for entry in one.children if _is_title(entry, skipped)]
        if counted := _with_counted_levels(titles, findings):
            return counted
        listed = _listed(alike, skipped, only_boxes=True) or _listed(alike, skipped, only_boxes=False)
        defined = [entry for entry in listed if entry in section.children and entry.line.detail]
        if findings.scales and len(defined) > 1:
            listed = defined
        elif len(titles) > 1 and (findings.scales or not listed or len(alike) > 1):
            listed = titles
        if len(listed) > 1:
            return [Found(entry) for entry in listed]
    return [Found(entry) for entry in _outermost(root, skipped, only_boxes=True)]


def _scales_in_prose(sections: list[Entry], findings: Findings) -> list[list[Entry]]:
    for entry in (child for section in sections for child in section.children if child.is_paragraph):
        if (said := _SCORED_FROM.search(entry.source)) and int(said[2]) > 1:
            findings.doubts.append(f"The page gives only {shown(said[0])}, so each of those numbers is a level.")
            return [[Entry(read_line(str(points))) for points in range(int(said[1]), int(said[2]) + 1)]]
    return []


def _is_title(entry: Entry, skipped: set[Entry]) -> bool:
    """Of a criterion, and not of the levels that all of them share."""
    return bool(entry.children) and entry not in skipped and not any(map(could_be_level, skipped & {*entry.children}))


def _listed(sections: list[Entry], skipped: set[Entry], only_boxes: bool) -> list[Entry]:
    return list(dict.fromkeys(entry for section in sections for entry in _outermost(section, skipped, only_boxes)))


def _with_counted_levels(titles: list[Entry], findings: Findings) -> list[Found]:
    """Lists are levels where their titles say so, or where all are numbered up to the same number."""
    lists = [[child for child in title.children if not child.is_paragraph] for title in titles]
    are_numbered = all(level.is_numbered for levels in lists for level in levels) and len(set(map(len, lists))) == 1
    are_counted = all(_COUNTS_LEVELS.search(title.line.words) for title in titles)
    if len(lists) < 2 or min(map(len, lists)) < 3 or not (are_numbered or are_counted):
        return []
    findings.doubts.append("The page gives no points. Each list was taken for levels, which count up from 1.")
    for levels in lists:
        is_best_first = _THE_BEST.search(levels[0].line.words[:80]) or (rank_of(levels[0].line.name[:20]) or 0) > 4
        for number, level in enumerate(reversed(levels) if is_best_first else levels, 1):
            level.line = replace(level.line, worth=Worth(number))
    return [Found(title, levels) for title, levels in zip(titles, lists, strict=True)]


def _outermost(section: Entry, skipped: set[Entry], only_boxes: bool) -> list[Entry]:
    entries = []
    for entry in section.children:
        if entry in skipped:
            continue
        is_listed = not entry.is_heading and not entry.is_paragraph
        if name_of(entry) and (entry.is_box if only_boxes else is_listed):
            entries.append(entry)
        else:
            entries += _outermost(entry, skipped, only_boxes)
    return entries
