"""Which column of a roster holds what."""

import re
from collections.abc import Sequence
from typing import Literal

from courtroom.export.names import folded
from courtroom.intake.links import is_link

# surname: goes after `student`. username: stands in for a missing name.
Role = Literal["student", "surname", "username", "repo", "id", "email", "commit", "report"]
Columns = dict[Role, int]

# Patterns for a title in small letters with nothing between its words, the surest first.
_TITLES: dict[Role, tuple[str, ...]] = {
    "student": (
        "student",
        "(students?|your)?(full)?names?|students|rosteridentifier",
        "(student)?(first|given)names?|forename",
        "(team|group)(name)?|learner|participant|trainee",
    ),
    "surname": ("(student)?(last|family|sur)name",),
    "username": ("git(hub|lab)?(username|user|handle|login)|username",),
    "repo": (
        "repo",
        "(student|your)?(git(hub|lab)?)?repo(sitory|s)?(url|link)",
        "(student|your)?(git(hub|lab)?)?repo(sitory|s)?",
        "(git(hub|lab)?|submission|project|clone)(url|link)?|url|link",
    ),
    "id": ("id", "(student|sis|sisuser)(id|number|no)|idnumber|matriculationnumber"),
    "email": ("email", "(student|your)?e?mail(address)?"),
    "commit": ("commit", "commit(sha|hash|id)|sha|ref", "branch|tag"),
    "report": ("report", "(pdf|final)?report(pdf)?(file|filename|path|link|url)?|pdf"),
}
_EMAIL = re.compile(r"[^@\s:/]+@[^@\s:/]+\.\w+")


def is_email(text: str) -> bool:
    return bool(_EMAIL.fullmatch(text))


def titled_columns(titles: Sequence[str]) -> dict[Role, list[int]]:
    """For each role that some title names, the columns with the surest such title."""
    plain = ["".join(folded(re.sub(r"\(.*\)", "", title))) for title in titles]
    found: dict[Role, list[int]] = {}
    for role, patterns in _TITLES.items():
        for pattern in reversed(patterns):
            if columns := [index for index, title in enumerate(plain) if re.fullmatch(pattern, title)]:
                found[role] = columns
    return found


def candidate_columns(titles: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[Role, list[int]]:
    """The columns that may hold each role: by their titles, or else by what is in them."""
    found = titled_columns(titles)
    claimed = {index for columns in found.values() for index in columns}
    cells = {index: [row[index] for row in rows if row[index]] for index in range(len(titles)) if index not in claimed}
    cells = {index: texts for index, texts in cells.items() if texts}
    links = [index for index, texts in cells.items() if 2 * sum(map(is_link, texts)) >= len(texts)]
    emails = [index for index, texts in cells.items() if all(map(is_email, texts))]
    found.setdefault("repo", links)
    if len(emails) == 1:
        found.setdefault("email", emails)
    if not found.keys() & {"student", "surname", "username"}:
        found["student"] = [index for index in cells if index not in links + emails]
    return {role: columns for role, columns in found.items() if columns}
