"""What a line or a cell says that something is worth, told apart from its words."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal
from unicodedata import normalize

from courtroom.authoring.importing.vocabulary import PART
from courtroom.tables import parse_number

Unit = Literal["points", "percent", "times", "bare", "numbering"]  # The last may be a level's value, or only a count.

CHECKBOX = re.compile(r"\s*(\[[ xX✓]?\]|[☐☑☒✅□]|[_*]*_[A-Za-z*]{0,8}_[_*]*(?=\s)|_*(YES|NO)[_*]*(?= +\d))\s*")
_NUMBER = r"(?:\d{1,6}(?:[.,]\d{1,4})?|\.\d{1,4})"
_AMOUNT = (
    rf"(?:(?<![\w)])(?P<minus>[-−–])|\+)?(?<![\d.])(?P<first>{_NUMBER})"
    rf"(?:\s?%?\s?(?:[-–—]|to >?)\s?(?P<second>{_NUMBER}))?"
)
_POINTS = (
    r"(?:(?:bonus |extra ){0,2}(?:points?|pts?|marks?|punt[oi]?s?|ptos?|pontos?|punkte?n?|pkt|poin|điểm|балл\w*|p)\b\.?"
    r"|[分点점])"
)
_UNIT = rf"\s?(?P<unit>%|{_POINTS})"
_LEAD = r"(?:(?:total|max(?:imum)?\.?|worth|up to|out of|weight|score|level|rating|grades?)\b:?\s*)"
_BLANK = r"(?:_*\s*/\s*)"
_GAP = r"[:=|–—→-]"
# The first that matches decides. A bare number counts only where it is set apart: "3 routes" is a description.
_FORMS = {
    "total": rf"(?:(?<=total)|(?<=possible)|(?<=\bmax)):?\s+{_AMOUNT}(?:{_UNIT})?\.?$",
    "alone": rf"^(?:{_LEAD}|{_BLANK})?[x×]?\s*{_AMOUNT}(?:{_UNIT})?\s?[x×]?:?$",
    "opening brackets": rf"^[(\[]{_LEAD}?{_BLANK}?{_AMOUNT}(?:{_UNIT})?[)\]]",
    "opening": rf"^(?:up to |{_BLANK})?{_AMOUNT}\s?(?P<unit>{_POINTS}|%(?=\s*{_GAP}))(?: for\b)?",
    "opening blank": rf"^{_BLANK}{_AMOUNT}\s",
    "brackets": rf"[(\[]\s*{_LEAD}?{_BLANK}?{_AMOUNT}{_UNIT}"
    r"(?:\s?(?:total|max|possible|of)[\w ]*|(?<!%)(?P<aside>\W[^()\[\]]*))?[)\]]",
    "numbering": rf"^{_LEAD}?{_AMOUNT}(?:/(?P<of>\d{{1,2}}))?"
    r"(?:\s*(?:[-=]>|→|—|[:=](?!\d))|\s*[–,-](?:\s|(?=(?-i:[A-Z][a-z])))|\n|(?<!\.\d)\s(?=\(|(?-i:[A-Z][a-z])))",
    "set apart": rf"(?:{_GAP}|,|\.\.)\s*{_LEAD}?{_BLANK}?{_AMOUNT}{_UNIT}(?: total)?\s*(?:$|{_GAP}|\n|[.;]\s|(?=\())",
    "numbered part": rf"(?<=\d)\s+/\s*{_AMOUNT}$",
    "closing blank": rf"(?:_+|(?<!\d)\s|[(\[]\s?|\s{_NUMBER}\s)/\s*{_AMOUNT}(?:{_UNIT})?[)\]]?$",
    "earned of": rf"(?<=\s){_NUMBER}\s?/\s?{_AMOUNT}{_UNIT}(?=\n|$)",
    "closing": rf"(?<=\s){_AMOUNT}{_UNIT}(?<!\.):?(?=\n|$)",
    "bare brackets": rf"[(\[](?:\d+/|up to |max\.? )?{_AMOUNT}[)\]](?=\s*(?:$|{_GAP}|\n))",
    "bare closing": rf"(?:[:=]|\s[–—-])\s+{_AMOUNT}$",
}
_IN_HEADER = re.compile(rf"{_AMOUNT}(?:{_UNIT})?", re.IGNORECASE)
_NAME_ENDS = re.compile(r"\n(?![a-z])|:\s|\s[–—-]\s")
_LONGEST_SEARCH = 2000
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {0xA0: 0x20, 0x3000: 0x20}
_EDGES = " \t\n:=|–—→*"


@dataclass(frozen=True)
class Worth:
    most: float  # Below 0 for a deduction.
    least: float | None = None  # Of a range.
    unit: Unit = "bare"


@dataclass(frozen=True)
class Line:
    words: str  # All but the worth.
    name: str
    detail: str
    worth: Worth | None = None


@lru_cache(4096)
def read_line(text: str) -> Line:
    """Such as "Tests (10 points): they assert" or "2 pts - It works"."""
    text = normalize("NFC", text).translate(_NARROW).strip()
    if (number := parse_number(text)) is not None:  # A spreadsheet has more ways to write one.
        return Line("", "", "", Worth(float(number)))
    if box := CHECKBOX.match(text):
        text = text[box.end() :]
    for form, pattern in _FORMS.items():
        match = re.search(pattern, text[:_LONGEST_SEARCH], re.IGNORECASE)
        if not match or (form == "closing" and len(text[: match.end()].split()) > 9):  # A sentence may end in a number.
            continue
        if form == "numbered part" and not PART.fullmatch(text[: match.start()]):  # Otherwise, a score that was earned.
            continue
        before, after = _trimmed(text[: match.start()]), _trimmed(text[match.end() :].lstrip(". "))
        if match.groupdict().get("aside"):
            after = f"{after} {match[0]}".strip()
        goes_on = form == "brackets" and re.match(r" [a-z]", text[match.end() :])
        words = (" " if goes_on else ": ").join(filter(None, (before, after)))
        worth = _worth(match)
        return Line(words, *_parted(words), replace(worth, unit="numbering") if form == "numbering" else worth)
    return Line(text, *_parted(text))


def worth_alone(cell: str) -> Worth | None:
    """Such as "20", "20%", "2,5", "x2" or "8-10 pts"."""
    line = read_line(cell)
    return None if line.words else line.worth


def read_header(header: str) -> Line:
    """Over a column of levels, any number at either end is the level's value: "4 Excellent" or "Level 4"."""
    text = re.sub(r"[(\[](\d+), +(\d+)[)\]]", r"(\1-\2)", header.strip())  # An interval, as in mathematics.
    line = read_line(text)
    match = next((one for one in _IN_HEADER.finditer(text) if one.start() == 0 or one.end() == len(text)), None)
    if line.worth or not match:
        return line
    words = _trimmed(text[: match.start()] + text[match.end() :]).lstrip(". ")
    return Line(words, *_parted(words), _worth(match))


def _trimmed(text: str) -> str:
    return re.sub(r"^-+\s|\s-+$|^-+$|(^|\s)_+$", "", text.strip(_EDGES)).strip(_EDGES)


def _parted(words: str) -> tuple[str, str]:
    name, *detail = _NAME_ENDS.split(words, maxsplit=1)
    return " ".join(name.split()), "".join(detail).strip()


def _worth(match: re.Match[str]) -> Worth:
    numbers = [float(match[group].replace(",", ".")) for group in ("first", "second") if match[group]]
    if (other := match.groupdict().get("of")) and int(other) < numbers[0]:  # "2/1" is two levels, and "3/4" one.
        numbers.append(float(other))
    written = match.groupdict().get("unit")
    unit: Unit = "percent" if written == "%" else "points" if written or "/" in match[0] else "bare"
    if unit == "bare" and re.fullmatch(r"[x×][\d\s.,]+|[\d\s.,]+[x×]", match[0]):
        unit = "times"
    if match["minus"]:
        return Worth(-max(numbers), None, unit)
    return Worth(max(numbers), min(numbers) if len(set(numbers)) > 1 else None, unit)
