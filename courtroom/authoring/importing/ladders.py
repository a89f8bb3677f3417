"""Whether some entries are the levels of one criterion, of which one is chosen, or parts that add up."""

import re
from itertools import pairwise
from math import isclose

from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import EXTRA, TOTAL, is_level_name
from courtroom.authoring.importing.worth import Worth

_FALLS_SHORT = re.compile(
    r"\b(no|not|none|missing|lacks?|few|some|somewhat|partial(ly)?|poor(ly)?|minimal|mostly|but|little|barely"
    r"|fail\w*|cannot|unable|incomplete)\b|n['’]t\b",
    re.IGNORECASE,
)


def could_be_level(entry: Entry) -> bool:
    if entry.is_level:
        return True
    if entry.worth:
        is_total = TOTAL.search(entry.line.name) and not entry.line.detail
        is_extra = entry.worth.unit != "numbering" and EXTRA.match(entry.line.words)
        return entry.worth.most >= 0 and not is_total and not is_extra
    return is_level_name(entry.line.name)


def levels_among(entries: list[Entry], whole: Worth | None) -> list[Entry]:
    """Those that are levels. The others describe the criterion."""
    candidates = [entry for entry in entries if could_be_level(entry)]
    valued = [entry for entry in candidates if entry.worth]
    # A legend may stand above headings that have points of their own.
    legend = [entry for entry in valued if not entry.is_heading and entry.worth and entry.worth.unit == "numbering"]
    is_above = not any(entry.is_heading for entry in valued[: len(legend)])
    return next((run for run in (candidates, valued, legend * is_above) if are_levels(run, whole)), [])


def are_levels(entries: list[Entry], whole: Worth | None) -> bool:
    if entries and all(entry.is_level for entry in entries):
        return True
    if len(entries) < 2 or any(map(_has_parts, entries)):
        return False
    if all(is_level_name(entry.label or entry.line.name) for entry in entries):
        return True
    worths = [entry.worth for entry in entries if entry.worth]
    values = [worth.most for worth in worths]
    is_ordered = values in (sorted(values), sorted(values)[::-1]) or values.count(0) == 1
    if len(values) < len(entries) or len(set(values)) < 2 or not is_ordered:
        return False
    if 0 in values or all(worth.least is not None for worth in worths[1:-1] or worths):
        return _ranges_are_apart(worths)
    if len(set(values)) < len(values) or (whole and isclose(sum(values), whole.most)):
        return False
    if whole and max(values) == whole.most:
        return True
    is_counted = len(values) > 2 and all(abs(one - other) == 1 for one, other in pairwise(values))
    marks_of_levels = ("numbering", "bare") if is_counted else ("numbering",)
    if all(entry.is_box and entry.worth and entry.worth.unit not in marks_of_levels for entry in entries):
        return False
    counts_down = values[0] > values[-1] and all(worth.unit == "numbering" for worth in worths)
    return is_counted or (sum(values) != 100 and (counts_down or falls_short(entries[values.index(min(values))])))


def falls_short(entry: Entry) -> bool:
    return is_level_name(entry.line.name) or any(_FALLS_SHORT.search(one.line.words) for one in entry.walk())


def _has_parts(entry: Entry) -> bool:
    valued = [one.worth for child in entry.children for one in child.walk() if one.worth and one.worth.most >= 0]
    return len(valued) > 1 or bool(levels_among(entry.children, entry.worth))


def _ranges_are_apart(worths: list[Worth]) -> bool:
    """Parts worth "0-10" and "0-5" are no levels."""
    return sum(worth.least == 0 for worth in worths) < 2
