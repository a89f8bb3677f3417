"""An instructor's own scale of levels, put onto the court's scores from 1 to 5."""

import re
from math import floor
from typing import NamedTuple

from courtroom.tables import parse_number

_NUMBER = r"\d{1,6}(?:[.,]\d{1,2})?"
_RANGE = rf"({_NUMBER})(?:\s*%?\s*(?:[-–—]|to)\s*({_NUMBER}))?"
_UNIT = r"(?:points?|pts?\.?|marks?)"
_IN_HEADER = re.compile(_RANGE)
_ALONE = re.compile(rf"[x×]?\s*(\S+?)\s*(?:%|[x×]|{_UNIT})?", re.IGNORECASE)
_IN_NAME = re.compile(rf"(.+?)(?:\s*[(\[]|\s[–—-]|:)\s*({_NUMBER}\s*(?:%|{_UNIT}))[)\]]?", re.IGNORECASE)
# In a cell, a number counts only with a unit, in brackets or before a colon: "3 routes" is a description.
_IN_CELL = re.compile(
    rf"^[(\[]{_RANGE}\s*{_UNIT}?[)\]][\s:–—-]*"
    rf"|^{_RANGE}\s*(?:{_UNIT}\s*(?:[:–—\n-]|$|(?-i:(?<= )(?=[A-Z])))|[:=])\s*"
    rf"| ?[(\[]{_RANGE}\s*{_UNIT}[)\]]\.?$",
    re.IGNORECASE,
)
# The first that matches decides, so the denials come first.
_RANKS = (
    (0, r"missing|absent|\bno(ne|t)?\b|un(satis|accept|met)|in(adequate|sufficient|complete)"),
    (0, r"poor|fail|weak|begin|novice"),
    (1, r"needs|develop|partial|approach|below|emerging|basic|fair|limited|marginal"),
    (4, r"excellent|exemplary|outstanding|exceed|advanced|expert|distin|master"),
    (3, r"good|proficient|accomplished|strong|complete|full|^yes"),
    (2, r"satisfactory|adequate|acceptable|meets|\bmet\b|competent|average|pass"),
)


class Level(NamedTuple):
    value: float
    text: str


def number_in(cell: str) -> float | None:
    """Such as "20", "20%", "2,5", "x2" or "10 pts"."""
    match = _ALONE.fullmatch(cell)
    number = parse_number(match[1]) if match else None
    return None if number is None else float(number)


def worth_in_name(name: str) -> tuple[str, str]:
    """Such as "Tests (10 points)" or "Tests - 30%": the name, and what it is worth, if it says."""
    match = _IN_NAME.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


def value_in_header(header: str) -> float | None:
    """Such as "Good (3)" or "8-10 points". A range counts as its top, and the last number is the one meant."""
    matches = list(_IN_HEADER.finditer(header))
    return _top(matches[-1]) if matches else None


def level_in_cell(cell: str) -> Level | None:
    """Such as "2 pts: Works" or "Works (2 points)"."""
    match = _IN_CELL.search(cell)
    return Level(_top(match), (cell[: match.start()] + cell[match.end() :]).strip()) if match else None


def order_of(headers: list[str]) -> list[float] | None:
    """Each column's place from the worst, which is 0, going by words such as "Poor". None if they do not tell."""
    ranks = [next((rank for rank, words in _RANKS if re.search(words, one.lower())), None) for one in headers]
    known = [rank for rank in ranks if rank is not None]
    if len(set(known)) < 2 or None in (ranks[0], ranks[-1]) or known not in (sorted(known), sorted(known)[::-1]):
        return None
    places = [float(place) for place in range(len(headers))]
    return places if known[0] < known[-1] else places[::-1]


def score_for(value: float, top: float) -> int:
    """The score whose share of the points is nearest: a 1 earns none, and a 5 all."""
    return floor(1 + 4 * value / top + 0.5)


def _top(match: re.Match[str]) -> float:
    return max(float(number.replace(",", ".")) for number in match.groups() if number)
