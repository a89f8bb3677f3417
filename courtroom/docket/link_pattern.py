"""Links from a pattern such as `https://host/course/lab2-{username}`, for a roster that has none."""

import re
from collections.abc import Mapping, Sequence

from courtroom.docket.columns import Columns, Role
from courtroom.errors import CourtroomError
from courtroom.intake.links import is_link

_PLACE = re.compile(r"\{([^{}]*)\}")
_ROLES: dict[str, Role] = {"username": "username", "id": "id", "team": "team"}
_ONE_NAME = re.compile(r"\w[\w.-]*")  # A student types this, and must not lead the link to another host or folder.


def columns_for_pattern(pattern: str, columns: Columns, rows: Sequence[Sequence[str]]) -> Columns:
    """Raises unless the roster has what the pattern needs."""
    columns = dict(columns)
    names = _PLACE.findall(pattern)
    if not names or any(name not in _ROLES for name in names):
        raise CourtroomError("A pattern for links holds {username}, {id} or {team}, and nothing else in braces.")
    # A column headed "GitHub" passes for the links, and may hold only user names.
    if "username" in names and "username" not in columns and "repo" in columns:
        cells = [row[columns["repo"]] for row in rows]
        if 2 * sum(map(is_link, cells)) < len(cells):
            columns["username"] = columns.pop("repo")
    for name in names:
        if _ROLES[name] not in columns:
            raise CourtroomError(f"The pattern for links holds {{{name}}}, and the roster has no column '{name}'.")
    return columns


def link_from(pattern: str, cells: Mapping[Role, str]) -> str:
    """Empty where a cell that it needs is empty, or is not a plain name."""
    values = {}
    for name in _PLACE.findall(pattern):
        value = cells.get(_ROLES[name], "")
        if name == "username" and is_link(value):  # A link to their profile.
            value = value.rstrip("/").rpartition("/")[2]
        values[name] = value.removeprefix("@").replace(" ", "-") if name == "team" else value.removeprefix("@")
        if not _ONE_NAME.fullmatch(values[name]):
            return ""
    return _PLACE.sub(lambda place: values[place[1]], pattern)
