"""Which entries of a page are its criteria."""

import re
from dataclasses import dataclass, field, replace
from math import isclose

from courtroom.authoring.importing.ladders import could_be_level, falls_short, levels_among
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import CHOICE, EXTRA, RUBRIC, SCALE_TITLE, TOTAL, plain_words
from courtroom.authoring.importing.worth import CHECKBOX, Worth, read_line
from courtroom.records.rubric.faults import shown

_ONLY_A_NUMBER = re.compile(
    r"(part|task|step|question|section|exercise|problem) \w{1,3}|[a-z]?\d+[a-z]?", re.IGNORECASE
)
_NUMBERING = re.compile(r"^(\d{1,2}(\.\d{1,2})*[.)]|\d{1,2}(\.\d{1,2})+|[A-Za-z][.)]|[IVX]+\.)\s+")


@dataclass(eq=False)
class Found:
    """A criterion, as the page has it."""

    entry: Entry
    levels: list[Entry] = field(default_factory=list)  # None: it is met or not.
    worth: Worth | None = None
    groups: tuple[Entry, ...] = ()  # The outermost first.
    alternatives: list["Found"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return name_of(self.entry)

    @property
    def most(self) -> float:
        """0 where the page gives no points."""
        if self.worth:
            return self.worth.most
        return max((level.worth.most for level in self.levels if level.worth), default=0)


@dataclass
class Findings:
    criteria: list[Found] = field(default_factory=list)
    extras: list[Entry] = field(default_factory=list)  # Bonus points and deductions.
    totals: list[float] = field(default_factory=list)  # All that the page states, of sections too.
    scales: list[list[Entry]] = field(default_factory=list)  # Levels that are no one criterion's.
    repeats: list[Entry] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def name_of(entry: Entry) -> str:
    """Without its number, its range of scores and its ornaments."""
    line = entry.line
    name = line.words.partition("\n")[0] if entry.is_heading and not line.detail.startswith("(") else line.name
    if line.detail and _ONLY_A_NUMBER.fullmatch(name):
        name = f"{name}: {read_line(line.detail).name}"
    name = re.sub(r"^[^\w(\[\"'.@`#]+|[^\w)\]\"'?+#%]+$", "", name)
    return _NUMBERING.sub("", re.sub(r"[\s:]*\(\d+ ?[-–] ?\d+\)$", "", name))


def find_criteria(root: Entry) -> Findings:
    findings = Findings()
    criteria = _without_repeats(_under(root, (), findings), findings)
    if any(found.most for found in criteria):
        unvalued = [found for found in criteria if not (found.most or found.entry.is_row or len(found.levels) > 2)]
        findings.doubts += (f"{shown(found.name)} has levels and no points, and is in the brief." for found in unvalued)
        criteria = [found for found in criteria if found not in unvalued]
    if not criteria:
        criteria = _unvalued(root, findings)
    for found in criteria:
        if not found.levels and not found.worth and findings.scales:
            found.levels = findings.scales[0]
    findings.criteria = criteria
    return findings


def _within(entry: Entry, groups: tuple[Entry, ...], findings: Findings) -> list[Found]:
    worth = entry.worth
    if TOTAL.search(entry.line.name) and not any(map(could_be_level, entry.children)):
        findings.totals += [worth.most] if worth else []
        return []
    if _is_extra(entry):
        findings.extras.append(entry)
        return []
    levels = levels_among(entry.children, worth)
    if levels and not _are_steps(levels, (*groups, entry)):
        if SCALE_TITLE.fullmatch(name_of(entry)) or (not name_of(entry) and not entry.is_row):
            findings.scales.append(levels)
            return []
        return [Found(entry, levels, worth, groups)]
    parts = _under(entry, (*groups, entry), findings)
    if len(parts) > 1 and CHOICE.search(entry.line.words) and _are_alike(parts):
        return [Found(entry, parts[0].levels, parts[0].worth, groups, parts)]
    is_unclear = worth and (worth.unit == "numbering" or (worth.unit == "bare" and not _is_in_rubric(groups)))
    if is_unclear and not entry.is_row:
        return parts
    if not worth or not worth.most or not name_of(entry):
        return parts
    if not parts:
        return [Found(entry, [], worth, groups)]
    return _parts_or_whole(Found(entry, [], worth, groups), parts, findings)


def _are_steps(levels: list[Entry], groups: tuple[Entry, ...]) -> bool:
    """Such as "1: Fork it" and "2: Push it", in the brief."""
    first = levels[0]
    counts_up = first.worth and first.worth.unit == "numbering" and first.worth.most <= 1 and not first.is_level
    return bool(counts_up) and not falls_short(first) and not _is_in_rubric(groups)


def _is_extra(entry: Entry) -> bool:
    if entry.is_extra or (entry.worth and entry.worth.most < 0):
        return True
    has_points = any(one.worth for one in entry.walk())
    is_title = entry.is_heading and RUBRIC.search(entry.line.name)
    return has_points and not is_title and bool(EXTRA.search(entry.line.name) or _has_extra_unit(entry))


def _has_extra_unit(entry: Entry) -> bool:
    return bool(re.search(r"\d (bonus|extra) |(points?|pts|%),? (bonus|extra credit)\)", entry.source, re.IGNORECASE))


def _under(entry: Entry, groups: tuple[Entry, ...], findings: Findings) -> list[Found]:
    """Where a section is headed as the rubric, points that are mentioned beside it are the brief's."""
    sections = [(child, _within(child, groups, findings)) for child in entry.children]
    titled = [
        child for child, found in sections if len(found) > 1 and RUBRIC.search(child.line.name) and not child.worth
    ]
    has_levels = any(one.levels and one.most for _, found in sections for one in found)
    criteria: list[Found] = []
    for child, found in sections:
        is_aside = titled and child not in titled and not any(one.levels and one.most for one in found)
        is_remark = has_levels and child.is_paragraph and not child.children
        if (
            is_aside
            and found
            and _adds_detail(found, [one for title, ones in sections if title in titled for one in ones])
        ):
            is_aside = False
        criteria += [] if is_aside or is_remark else found
    return criteria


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
    are_plain = all(not part.levels and not part.entry.is_heading and not part.entry.is_row for part in parts)
    if isclose(total, whole.most):
        return [whole] if len(parts) == 1 and are_plain else parts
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


def _without_repeats(criteria: list[Found], findings: Findings) -> list[Found]:
    """A summary names the criteria, or their groups, once more. It may be all that gives their weights."""
    kept = list(criteria)
    for found in criteria:
        name = plain_words(found.name)
        others = [one for one in kept if one.groups != found.groups or one.entry.is_row != found.entry.is_row]
        twin = next((one for one in others if plain_words(one.name) == name), None)
        members = [
            one for one in others if any(plain_words(name_of(g)) == name for g in one.groups if g not in found.groups)
        ]
        if found.levels:
            continue
        if twin and twin.levels:
            twin.worth = twin.worth or found.worth
        elif not (members and isclose(sum(one.most for one in members), found.most)) and not _is_summary(found, twin):
            continue
        kept.remove(found)
        findings.repeats.append(found.entry)
    return kept


def _is_summary(found: Found, twin: Found | None) -> bool:
    """Two tasks may each have their "Tests". A summary repeats a heading that says more."""
    return bool(twin and twin.most == found.most and twin.entry.children and not found.entry.children)


def _unvalued(root: Entry, findings: Findings) -> list[Found]:
    """With no points anywhere, the criteria are the boxes to tick, or what is listed under the rubric's heading."""
    sections = [entry for entry in root.walk() if entry.children and RUBRIC.search(entry.line.name)]
    skipped = {one for entry in root.walk() if EXTRA.search(entry.line.name) for one in entry.walk()}
    skipped |= {one for scale in findings.scales for level in scale for one in level.walk()}
    for section in [*reversed(sections), root]:
        titles = [one for one in section.children if one.children and one not in skipped and section is not root]
        if numbered := _with_numbered_levels(titles, findings):
            return numbered
        listed = _outermost(section, skipped, only_boxes=True)
        if not listed and section is not root:
            listed = _outermost(section, skipped, only_boxes=False)
        if len(titles) > 1 and (findings.scales or not listed):
            listed = titles
        if len(listed) > 1:
            return [Found(entry) for entry in listed]
    return []


def _with_numbered_levels(titles: list[Entry], findings: Findings) -> list[Found]:
    """Lists that all count up to the same number are levels, though a single one would be steps."""
    lists = [[child for child in title.children if child.is_numbered] for title in titles]
    if len(lists) < 2 or len(set(map(len, lists))) > 1 or len(lists[0]) < 3:
        return []
    findings.doubts.append("The numbered lists were taken for levels, each worth its number.")
    for levels in lists:
        for number, level in enumerate(levels, 1):
            level.line = replace(level.line, worth=Worth(number))
    return [Found(title, levels) for title, levels in zip(titles, lists, strict=True)]


def _outermost(section: Entry, skipped: set[Entry], only_boxes: bool) -> list[Entry]:
    entries = []
    for entry in section.children:
        is_listed = not entry.is_heading and not entry.is_paragraph
        if entry in skipped:
            continue
        if name_of(entry) and (CHECKBOX.match(entry.source.lstrip(" -")) if only_boxes else is_listed):
            entries.append(entry)
        else:
            entries += _outermost(entry, skipped, only_boxes)
    return entries
