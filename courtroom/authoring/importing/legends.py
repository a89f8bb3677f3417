"""One list of levels that serves all the criteria below it."""

from courtroom.authoring.importing.found import Findings, Found, name_of
from courtroom.authoring.importing.ladders import levels_among
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import EXTRA, RUBRIC, TOTAL, plain_words
from courtroom.records.rubric.faults import shown


def is_legend(entry: Entry, levels: list[Entry], groups: tuple[Entry, ...]) -> bool:
    """Whether these levels are for the criteria below them. Among criteria with levels, "Evaluation" is one more."""
    rest = [child for child in entry.children if child not in levels and not TOTAL.search(child.line.name)]
    if sum(bool(levels_among(one.children, one.worth)) for one in rest) > 1:
        return True
    if entry.is_row or not RUBRIC.search(entry.line.name) or has_criteria_beside(entry, groups):
        return False
    titles = [child for child in rest if child.is_heading and (child.children or child.worth)]
    is_whole_rubric = "rubri" in plain_words(entry.line.name)
    listed = [one for child in rest for one in child.walk() if not one.is_paragraph]
    return len(titles) > 1 or (is_whole_rubric and len(listed) > 1)


def has_criteria_beside(entry: Entry, groups: tuple[Entry, ...]) -> bool:
    return any(levels_among(one.children, None) for group in groups[-1:] for one in group.children if one is not entry)


def with_legend(parts: list[Found], levels: list[Entry], path: tuple[Entry, ...], findings: Findings) -> list[Found]:
    entry = path[-1]
    findings.scales.append(levels)
    if any(level.worth and level.worth.least is not None for level in levels):  # Such as "90-100: A".
        return parts
    for part in parts:
        part.levels = part.levels or levels
    if not parts or any(part.worth for part in parts):
        return parts
    # Beside criteria that have levels of their own, a plain heading is one that has the legend's.
    read = {one for part in parts for one in (*part.groups, part.entry)}
    for title in entry.children:
        if title.is_heading and title.children and title not in (*read, *levels) and not EXTRA.search(title.line.name):
            findings.doubts.append(f"{shown(name_of(title))} has no levels of its own, and was given the page's.")
            parts.append(Found(title, levels, None, path))
    order = list(entry.walk())
    return sorted(parts, key=lambda part: order.index(part.entry))
