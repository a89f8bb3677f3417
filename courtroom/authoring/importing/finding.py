"""Which entries of a page are its criteria."""

import re
from dataclasses import replace
from math import isclose

from courtroom.authoring.importing.extras import is_extra, says_bonus, takes_away
from courtroom.authoring.importing.found import Findings, Found, name_of
from courtroom.authoring.importing.ladders import falls_short, levels_among
from courtroom.authoring.importing.legends import has_criteria_beside, is_legend, with_legend
from courtroom.authoring.importing.outline import Entry, prose
from courtroom.authoring.importing.repeats import without_repeats
from courtroom.authoring.importing.unvalued import unvalued_criteria
from courtroom.authoring.importing.vocabulary import CHOICE, EACH, PEER_REVIEW, RUBRIC, SCALE_TITLE, TOTAL, plain_words
from courtroom.authoring.importing.worth import Worth
from courtroom.records.rubric.faults import shown

_STATED_TOTAL = re.compile(
    r"(?:(?:graded|marked|scored) out of|a total of|a maximum of|(?:assignment|project|lab|final) is worth)"
    r" (\d{1,4}) (?:points|pts|marks)"
)


def find_criteria(root: Entry) -> Findings:
    findings = Findings()
    findings.totals += (float(total) for entry in root.walk() for total in _STATED_TOTAL.findall(entry.source))
    criteria = without_repeats(_under(root, (), findings), findings)
    if any(found.most for found in criteria):
        places = {found.groups for found in criteria if found.most and found.levels}
        unvalued = [found for found in criteria if not (found.most or found.entry.is_row or found.groups in places)]
        findings.doubts += (f"{shown(found.name)} has levels and no points, and is in the brief." for found in unvalued)
        criteria = [found for found in criteria if found not in unvalued]
    else:
        criteria = unvalued_criteria(root, criteria, findings)
    for found in criteria:
        if not found.levels and not found.worth and findings.scales:
            found.levels = findings.scales[0]
    findings.criteria = criteria + _bonuses(root, criteria, findings) if criteria else []
    return findings


def _bonuses(root: Entry, criteria: list[Found], findings: Findings) -> list[Found]:
    """Those that stand among the criteria or under a heading of their own. A remark in the brief awards nothing."""
    beside = {child for found in criteria for one in (*found.groups, found.entry) for child in one.children}
    beside |= set(root.children) if any(not found.groups for found in criteria) else set()
    inner = Findings(doubts=findings.doubts, is_in_bonus=True)
    bonuses: list[Found] = []
    for extra in list(findings.extras):
        if says_bonus(extra) and (extra.is_heading or extra.is_row or extra in beside):
            # It is in the rubric, so a bare number in it is points.
            items = [found for found in _within(extra, (prose("Rubric", ""),), inner) if found.most > 0]
            items = [found for found in items if not re.search(r"\btotal\b", found.name, re.IGNORECASE)]
            bonuses += (replace(found, groups=found.groups[1:], is_bonus=True) for found in items)
            if items:
                findings.extras.remove(extra)
    bonuses = without_repeats(bonuses, findings)
    findings.extras += inner.extras
    return bonuses


def _within(entry: Entry, groups: tuple[Entry, ...], findings: Findings) -> list[Found]:
    worth, path = entry.worth, (*groups, entry)
    levels = levels_among(entry.children, worth)
    if takes_away(entry) if findings.is_in_bonus else is_extra(entry):
        findings.extras.append(entry)
        return []
    if items := _items_of_equal_worth(entry, levels, path, findings):
        return items
    if levels and not _are_steps(levels, path):
        is_listed_with_criteria = not (entry.is_heading or entry.is_paragraph) and has_criteria_beside(entry, groups)
        is_scale = SCALE_TITLE.fullmatch(name_of(entry)) and not is_listed_with_criteria
        if is_scale or (not name_of(entry) and not entry.is_row):
            findings.scales.append(levels)
            return []
        if is_legend(entry, levels, groups):
            rest = replace(entry, children=[child for child in entry.children if child not in levels])
            return with_legend(_under(rest, path, findings), levels, path, findings)
        findings.extras += (child for child in entry.children if child not in levels and is_extra(child))
        return [Found(entry, levels, worth, groups)]
    parts = _under(entry, path, findings)
    if len(parts) > 1 and CHOICE.search(entry.line.words) and _are_alike(parts):
        return [Found(entry, parts[0].levels, parts[0].worth, groups, parts)]
    if not worth or not worth.most or not name_of(entry):
        return parts
    if TOTAL.search(entry.line.name):
        findings.totals.append(worth.most)
        return parts
    if not entry.is_row and (worth.unit == "numbering" or (worth.unit == "bare" and not _is_in_rubric(groups))):
        return parts
    whole = Found(entry, [], worth, groups)
    return _parts_or_whole(whole, parts, findings) if parts else [whole]


def _items_of_equal_worth(
    entry: Entry, levels: list[Entry], path: tuple[Entry, ...], findings: Findings
) -> list[Found]:
    """A section that says what each of its items is worth, if they then add up to the section."""
    rule = next((child for child in entry.children if EACH.search(child.source)), None)
    if not rule or not entry.worth:
        return []
    below = [one for child in entry.children for one in (child.children if child.is_paragraph else [child])]
    items = [one for one in below if not one.is_paragraph and not (one.worth and one.worth.unit == "points")]
    said = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", rule.source)[:1]]
    if not said or not isclose(said[0] * len(items), entry.worth.most):
        return []
    findings.repeats.append(rule)
    findings.scales += [levels] if levels else []
    return [Found(item, levels, Worth(said[0]), path) for item in items]


def _are_steps(levels: list[Entry], groups: tuple[Entry, ...]) -> bool:
    """Such as "1: Fork it" and "2: Push it", in the brief."""
    first = levels[0]
    counts_up = first.worth and first.worth.unit == "numbering" and first.worth.most <= 1 and not first.is_level
    return bool(counts_up) and not falls_short(first) and not _is_in_rubric(groups)


def _under(entry: Entry, groups: tuple[Entry, ...], findings: Findings) -> list[Found]:
    """Where a section is headed as the rubric, points that are mentioned beside it are the brief's."""
    sections = {child: _within(child, groups, findings) for child in entry.children}
    rubrics = [child for child, found in sections.items() if len(found) > 1 and _is_rubric_title(child)]
    in_rubric = [found for title in rubrics for found in sections[title]]
    has_levels = any(map(_have_valued_levels, sections.values()))
    criteria: list[Found] = []
    for child, found in sections.items():
        is_graded_too = _have_valued_levels(found) and not PEER_REVIEW.search(child.line.name)
        is_aside = rubrics and child not in rubrics and not (is_graded_too or _adds_detail(found, in_rubric))
        is_remark = has_levels and child.is_paragraph and not child.children
        if not is_aside and not is_remark:
            criteria += found
    return criteria


def _is_rubric_title(entry: Entry) -> bool:
    """With a worth, "Model evaluation" is one part of the rubric."""
    return bool(RUBRIC.search(entry.line.name)) and not entry.worth


def _have_valued_levels(criteria: list[Found]) -> bool:
    return any(found.levels and found.most for found in criteria)


def _adds_detail(found: list[Found], rubric: list[Found]) -> bool:
    """Whether these are the parts or the levels of what the rubric only sums up."""
    names = {plain_words(one.name) for one in rubric if not one.levels}
    return any(
        plain_words(name_of(entry)) in names
        for one in found
        for entry in (*one.groups, *[one.entry] * bool(one.levels))
    )


def _is_in_rubric(groups: tuple[Entry, ...]) -> bool:
    return any(RUBRIC.search(group.line.name) or group.worth for group in groups)


def _are_alike(parts: list[Found]) -> bool:
    return len({(part.most, tuple(level.worth for level in part.levels)) for part in parts}) == 1


def _parts_or_whole(whole: Found, parts: list[Found], findings: Findings) -> list[Found]:
    total = sum(part.most for part in parts)
    entries = [entry for part in parts for entry in (*part.groups[len(whole.groups) + 1 :], part.entry)]
    are_plain = not any(part.levels for part in parts) and not any(one.is_heading or one.is_row for one in entries)
    if isclose(total, whole.most):
        return [whole] if len(parts) == 1 and are_plain else parts
    # A heading that is one step too deep has put the next section inside this one.
    own = [
        part for part in parts if not any(one.is_heading for one in (*part.groups, part.entry)[len(whole.groups) + 1 :])
    ]
    if isclose(sum(part.most for part in own), whole.most):
        return parts
    siblings = whole.groups[-1].children if whole.groups else []
    if RUBRIC.search(whole.name) and whole.entry.is_heading and sum(bool(one.worth) for one in siblings) < 2:
        findings.totals.append(whole.most)
        return parts
    said = f"{shown(whole.name)} is worth {whole.most:g}, but what is listed under it adds up to {total:g}."
    if are_plain:
        findings.doubts.append(f"{said} It is one criterion, with that list as its description.")
        return [whole]
    if total:
        findings.doubts.append(f"{said} The listed points were kept.")
    return parts
