"""Which column of a roster holds what."""

import re
from collections.abc import Sequence
from typing import Literal

from courtroom.export.names import folded
from courtroom.intake.links import is_link

# surname: goes after `student`. username: stands in for a missing name.
Role = Literal["student", "surname", "username", "repo", "id", "email", "commit", "report", "team", "deadline", "junit"]
Columns = dict[Role, int]

_WHO = "(student|learner|participant|trainee|candidate)"
# Patterns for a title in small letters with nothing between its words, the surest first.
_TITLES: dict[Role, tuple[str, ...]] = {
    "student": (
        "student",
        f"({_WHO}s?|your)?(full)?names?(of(the)?{_WHO})?|students|rosteridentifier",
        "(student)?(first|given)names?|forename|first",
        "learner|participant|trainee",
    ),
    "surname": ("(student)?(last|family|sur)name|last",),
    "username": ("git(hub|lab)?(username|user|handle|login)|username",),
    "repo": (
        "repo",
        "(student|your)?(git(hub|lab)?)?repo(sitory|s)?(url|link)",
        "(student|your)?(git(hub|lab)?)?repo(sitory|s)?",
        "(git(hub|lab)?|submission|project|clone)(url|link)?|url|link",
    ),
    "id": ("id", f"({_WHO}|sis|sisuser)(id|number|no)|idnumber|matriculationnumber"),
    "email": ("email", "(student|your)?e?mail(address)?"),
    "commit": ("commit", "commit(sha|hash|id)|sha|ref", "branch|tag"),
    "report": ("report", "(pdf|final)?report(pdf)?(file|filename|path|link|url)?|pdf"),
    "team": ("team", "(project)?(team|group)s?(name|id|number|no)?"),
    "deadline": ("deadline", "(own|personal|extended|new|individual)?(deadline|due(date|at|time)?)|extendedto"),
    "junit": ("junit", "junit(xml|file|path|results)|testresults?"),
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
    filled = {index: texts for index in range(len(titles)) if (texts := [row[index] for row in rows if row[index]])}
    links = [index for index, texts in filled.items() if 2 * sum(map(is_link, texts)) >= len(texts)]
    untitled = [index for index in filled if index not in claimed]
    emails = [index for index in untitled if all(map(is_email, filled[index]))]
    titled = found.get("repo", [])
    if not any("repo" in titles[index].lower() for index in titled):  # "GitHub" or "Project" may head mere names.
        found["repo"] = [i for i in titled if i in links] or [i for i in untitled if i in links] or titled
    if len(emails) == 1:
        found.setdefault("email", emails)
    if not found.keys() & {"student", "surname", "username", "id", "email"} and "team" in found:
        found["student"] = found.pop("team")  # Each row is then a whole team.
    if not found.keys() & {"student", "surname", "username"}:
        found["student"] = [index for index in untitled if index not in links + emails]
    return {role: columns for role, columns in found.items() if columns}
