"""What a page's layout puts deeper than it belongs."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from courtroom.authoring.importing.ladders import levels_among
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import RUBRIC, SCALE_TITLE, plain_words, role_of
from courtroom.authoring.importing.worth import Worth, worth_alone

_IS_WORTH = re.compile(r"(?:this|it)\b[\w ]{0,20} (?:is worth|counts for) ([\d.]+ ?\S+?)\.?", re.IGNORECASE)


def open_repeated_captions(root: Entry) -> None:
    """Where each criterion has "Scoring" above its levels, those are the criterion's own."""
    places: dict[str, list[tuple[Entry, Entry]]] = defaultdict(list)
    for parent in root.walk():
        ladders = [child for child in parent.children if levels_among(child.children, child.worth)]
        if len(ladders) == 1 and not ladders[0].worth and not ladders[0].is_row:
            places[plain_words(ladders[0].line.name)].append((parent, ladders[0]))
    for name, captions in places.items():
        if len(captions) > 1 and (SCALE_TITLE.fullmatch(name) or RUBRIC.search(name) or role_of(name)):
            for parent, caption in captions:
                _open(parent, caption)


def lift_worths(parent: Entry) -> None:
    """Where several titles each have a line below them that only gives points, it gives theirs."""
    lines = {}
    for title in parent.children:
        saying = [child for child in title.children if _only_worth(child)]
        if len(saying) == 1 and not title.worth and not levels_among(title.children, None):
            lines[title] = saying[0]
    for title, line in lines.items() if len(lines) > 1 else ():
        title.line = replace(title.line, worth=_only_worth(line))
        line.line = replace(line.line, worth=None)
        _open(title, line)


def _only_worth(entry: Entry) -> Worth | None:
    if entry.is_row or entry.is_level:
        return None
    if sentence := _IS_WORTH.fullmatch(entry.source):
        return worth_alone(sentence[1])
    if entry.worth and role_of(entry.line.words) in ("points", "weight"):
        return replace(entry.worth, unit="points") if entry.worth.unit == "bare" else entry.worth
    return entry.worth if entry.worth and not entry.line.words and entry.worth.unit != "bare" else None


def level_uneven_indents(parent: Entry) -> None:
    """A stray space puts a level under the one before it. Their numbers still run on."""
    below = [one for child in parent.children for one in child.walk() if one.worth]
    worths = [one.worth for one in below if one.worth]
    steps = {after.most - before.most for before, after in pairwise(worths)}
    runs_on = len(worths) > 2 and (min(steps) > 0 or max(steps) < 0) and len({worth.unit for worth in worths}) == 1
    if not runs_on or any(one.is_heading or one.is_row or one.is_paragraph for one in below):
        return
    if worths[0].unit == "numbering" or min(worth.most for worth in worths) == 0:
        for entry in below:
            if entry in parent.children and entry.children and all(child.worth for child in entry.children):
                _open(parent, entry)


def _open(parent: Entry, holder: Entry) -> None:
    """Its children follow it, as its parent's."""
    place = parent.children.index(holder) + 1
    parent.children[place:place], holder.children = holder.children, []
