"""A summary names the criteria, or their groups, once more, and must not count twice."""

from itertools import groupby
from math import isclose

from courtroom.authoring.importing.found import Findings, Found, name_of
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import plain_words


def without_repeats(criteria: list[Found], findings: Findings) -> list[Found]:
    kept = list(criteria)
    for _, run in groupby(criteria, lambda found: (found.groups, found.entry.is_row)):
        summary = list(run)
        others = [found for found in kept if found not in summary]
        is_all_repeated = _has_the_worths_of(summary, others)
        for found in summary:
            if not found.levels and (_is_repeated(found, others) or is_all_repeated):
                kept.remove(found)
                findings.repeats.append(found.entry)
    return kept


def _is_repeated(found: Found, others: list[Found]) -> bool:
    name = plain_words(found.name)
    twin = next((one for one in others if plain_words(one.name) == name), None)
    if not twin and _is_shortened(found, others):
        return True
    if twin and twin.levels:
        twin.worth = twin.worth or found.worth  # The summary may be all that gives its weight.
        return True
    # Two tasks may each have their "Tests". A summary repeats a heading that says more.
    if twin and twin.most == found.most and twin.entry.children and not found.entry.children:
        return True
    members = [one for one in others if name in (plain_words(name_of(group)) for group in _above(one, found))]
    return bool(members) and isclose(sum(one.most for one in members), found.most)


def _is_shortened(found: Found, others: list[Found]) -> bool:
    """A score sheet leaves words out of the names of criteria that have levels."""
    words = set(plain_words(found.name).split())
    alike = (one for one in others if one.levels and one.most == found.most)
    return (
        len(words) > 1 and not found.entry.children and any(words < set(plain_words(one.name).split()) for one in alike)
    )


def _above(found: Found, summary: Found) -> list[Entry]:
    return [group for group in found.groups if group not in summary.groups]


def _has_the_worths_of(summary: list[Found], others: list[Found]) -> bool:
    """Whether sections elsewhere have the same worths in the same order, under much the same names."""
    valued = ([entry for entry in (*_above(one, summary[0]), one.entry) if entry.worth] for one in others)
    sections = list(dict.fromkeys(entries[0] for entries in valued if entries))[: len(summary)]
    worths = [entry.worth.most for entry in sections if entry.worth and entry.children]
    if len(summary) < 2 or worths != [found.most for found in summary]:
        return False
    words = ((found.name, entry.line.words) for found, entry in zip(summary, sections, strict=True))
    return all(set(plain_words(short).split()) & set(plain_words(full).split()) for short, full in words)
