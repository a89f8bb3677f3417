"""What a page holds that became no criterion, so that nothing is dropped unsaid."""

import re
from itertools import chain
from math import isclose

from courtroom.authoring.importing.found import Findings, name_of
from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import RUBRIC, TOTAL, plain_words
from courtroom.records.rubric.faults import shown


def passed_over(root: Entry, findings: Findings, used: set[Entry]) -> tuple[list[Entry], list[Entry]]:
    """What stands in line with the criteria, and what has points elsewhere."""
    groups = {root, *(group for found in findings.criteria for group in found.groups)}
    names = {plain_words(name_of(entry)) for entry in (*groups, *(found.entry for found in findings.criteria))}
    aside = (*findings.extras, *findings.repeats, *(level for scale in findings.scales for level in scale))
    set_aside = {entry for one in aside for entry in one.walk()}
    explained = used | groups | set_aside
    in_line = {entry for group in groups for entry in _in_line(group, used) if set_aside.isdisjoint(entry.children)}
    skipped, mentioned = [], []
    for entry in root.walk():
        if entry in explained or not entry.source or _is_total(entry, findings):
            continue
        if name_of(entry) and plain_words(name_of(entry)) in names:
            continue
        if entry in in_line:
            skipped.append(entry)
        elif entry.worth and (entry.is_row or entry.worth.unit in ("points", "percent")):
            mentioned.append(entry)
    return skipped, mentioned


def _in_line(group: Entry, used: set[Entry]) -> list[Entry]:
    """A table's rows, or a list's items or a section's headings of which most are criteria, or a rubric's headings."""
    rows = [entry for entry in group.children if entry.is_row]
    has_criteria = any(one in used for row in rows for one in row.walk())
    others = [
        entry for entry in group.children if not (entry.is_row or entry.is_paragraph or RUBRIC.search(entry.line.name))
    ]
    count = len(used.intersection(others))
    is_rubric = count > 1 and RUBRIC.search(group.line.name)
    if count <= len(others) * 0.6:
        others = [entry for entry in others if is_rubric and entry.is_heading and entry.children]
    return (rows if has_criteria else []) + others


def _is_total(entry: Entry, findings: Findings) -> bool:
    says_so = entry.is_heading or re.search(r"total|worth|out of", entry.source, re.IGNORECASE)
    return bool(TOTAL.search(entry.line.name) or (says_so and entry.worth and entry.worth.most in findings.totals))


def unread_levels(root: Entry, findings: Findings) -> list[str]:
    """Numbers that count down in a list are the levels of something, though of no criterion that was found."""
    criteria = [one for found in findings.criteria for one in (found, *found.alternatives)]
    known = {entry for found in criteria for entry in (found.entry, *found.levels)}
    known |= {entry for one in (*findings.extras, *chain(*findings.scales)) for entry in one.walk()}
    sentences = []
    for parent in root.walk():
        loose = [entry for entry in parent.children if entry.worth and entry not in known and not entry.is_row]
        values = [entry.worth.most for entry in loose if entry.worth and entry.worth.unit == "numbering"]
        if len(values) > 2 and values[0] > values[1]:
            sentences.append(f"The list that starts {quoted(loose[0])} looks like levels, and was not read as any.")
    return sentences


def merged_said(findings: Findings) -> list[str]:
    """A rubric of one criterion may be several whose layout was not understood."""
    first, *others = findings.criteria
    holds_more = RUBRIC.search(first.name) or any(
        one.is_heading and one not in first.levels for one in first.entry.children
    )
    return [f"All that is under {quoted(first.entry)} was read as one criterion."] if holds_more and not others else []


def unread_said(entries: list[Entry]) -> list[str]:
    return [f"{quoted(entry)} was not read as a criterion. It is in the brief." for entry in entries]


def extras_said(extras: list[Entry], used: set[Entry]) -> list[str]:
    sentences = []
    for extra in extras:
        where = "its criterion's description" if extra in used else "the brief"
        sentences.append(
            f"{quoted(extra)} is only in {where}: it is not part of full marks, and earns or costs nothing."
        )
    return sentences


def unused_scales_said(findings: Findings) -> list[str]:
    in_use = [found.levels for found in findings.criteria]
    unused = [levels[0] for levels in findings.scales if levels not in in_use and levels[0].worth]
    return [f"The scale that starts {quoted(first)} is no one criterion's. It is in the brief." for first in unused]


def disputed_total(findings: Findings, total: float) -> list[str]:
    """The totals that a page states may be its sections'."""
    counted = [found for found in findings.criteria if not found.is_bonus]
    are_shares = all(found.worth and found.worth.unit == "percent" for found in counted)
    totals = findings.totals or [100] * are_shares
    if not totals or any(isclose(stated, total) for stated in (*totals, sum(totals))):
        return []
    return [f"The page gives a total of {max(totals):g}, but the criteria add up to {total:g}."]


def quoted(entry: Entry) -> str:
    return shown(re.sub(r"^(#+|-) ", "", " ".join((entry.source or entry.line.words).split())))
