"""What is no part of full marks: bonus points and deductions."""

import re

from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import BONUS, DEDUCTION, RUBRIC

_BONUS_UNIT = re.compile(r"\d (bonus|extra) |(points?|pts|%),? (bonus|extra credit)\)", re.IGNORECASE)


def is_extra(entry: Entry) -> bool:
    if entry.is_extra or (entry.worth and entry.worth.most < 0):
        return True
    has_points = any(one.worth for one in entry.walk())
    is_title = entry.is_heading and RUBRIC.search(entry.line.name)
    return has_points and not is_title and (says_bonus(entry) or takes_away(entry))


def says_bonus(entry: Entry) -> bool:
    return bool(BONUS.search(entry.line.name) or _BONUS_UNIT.search(entry.source))


def takes_away(entry: Entry) -> bool:
    return bool((entry.worth and entry.worth.most < 0) or DEDUCTION.search(entry.line.name))
