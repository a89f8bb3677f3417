"""A roster, from a file or from pasted links."""

import re
from dataclasses import dataclass
from pathlib import PureWindowsPath

from courtroom.docket.columns import Columns, Role, candidate_columns, is_email, titled_columns
from courtroom.docket.link_pattern import columns_for_pattern, link_from
from courtroom.errors import CourtroomError
from courtroom.intake.links import is_link, without_credentials
from courtroom.store.classes import Entry
from courtroom.tables import read_sheets
from courtroom.text import shorten

_ROWS_ABOVE_TITLES = 20
_NOTHING = {"-", "–", "—", "n/a", "#n/a", "none", "null", "nan"}
_NO_TEAM = re.compile(r"(no|not in an?|without an?) (team|group)|individual(ly)?|solo|alone|unassigned", re.IGNORECASE)
_NAMES = ("student", "surname")  # Someone is called Nan.
_PASTED_SOURCE = re.compile(r"[^\s,;|()]+")


@dataclass(frozen=True)
class Roster:
    name: str
    titles: list[str]
    rows: list[list[str]]

    @property
    def candidates(self) -> dict[Role, list[int]]:
        return candidate_columns(self.titles, self.rows)

    def columns(self, link_pattern: str = "") -> Columns:
        """Raises where the titles leave a doubt."""
        candidates = self.candidates
        if "repo" not in candidates and not link_pattern:
            raise CourtroomError(
                f"{self.name} has no column of repositories. Its columns are {self._listed(range(len(self.titles)))}. "
                "Give the one with the links the title 'repo', or give a pattern for the links."
            )
        for role, indices in candidates.items():
            if len(indices) > 1:
                raise CourtroomError(
                    f"{self.name}: more than one column could be '{role}': {self._listed(indices)}. "
                    "Give that title to the right one, and to no other."
                )
        return {role: indices[0] for role, indices in candidates.items()}

    def entries(self, columns: Columns | None = None, link_pattern: str = "") -> list[Entry]:
        """Their links are as typed, so they may hold credentials. A row with no link gets one from the pattern."""
        columns = self.columns(link_pattern) if columns is None else columns
        if link_pattern:
            columns = columns_for_pattern(link_pattern, columns, self.rows)
        cells = ({role: row[index] for role, index in columns.items()} for row in self.rows)
        if entries := [self._entry(one, link_pattern) for one in cells if any(one.values())]:
            return entries
        raise CourtroomError(f"{self.name} lists no student.")

    def _entry(self, cells: dict[Role, str], link_pattern: str) -> Entry:
        for text in cells.values():
            if re.search(r"\n.*[,;\t].*/", text):
                opening = shorten(text.partition("\n")[0].partition("://")[0], 40)
                raise CourtroomError(f"{self.name}: a quotation mark is never closed, in the row with '{opening}'.")
        given = {role: " ".join(text.split()) for role, text in cells.items()}
        given = {role: text for role, text in given.items() if role in _NAMES or text.lower() not in _NOTHING}
        for role in given.keys() & {"id", "team"}:
            given[role] = re.sub(r"^(\d+)\.0$", r"\1", given[role])  # As a table of floats saves it.
        name, surname = given.get("student", ""), given.get("surname", "")
        name = name if f" {surname} " in f"{name} " or name.startswith(f"{surname},") else f"{name} {surname}".strip()
        repo, email, student_id = given.get("repo", ""), given.get("email", ""), given.get("id", "")
        repo = repo or link_from(link_pattern, given)
        name = name or given.get("username") or email or student_id or repo or "No name"
        return Entry(
            student=_named_after(name) if _is_source(name) or name == repo else name,
            repo=repo,
            id=student_id,
            email=email or (name if is_email(name) else ""),
            commit=given.get("commit", ""),
            report=given.get("report", ""),
            team="" if _NO_TEAM.fullmatch(given.get("team", "")) else given.get("team", ""),
            deadline=given.get("deadline", ""),
            junit=given.get("junit", ""),
        )

    def _listed(self, indices: range | list[int]) -> str:
        return ", ".join(f"'{shorten(without_credentials(self.titles[index]), 40)}'" for index in indices)


def read_roster(name: str, data: bytes) -> Roster:
    """From the one sheet that has a column of repositories."""
    sheets = {sheet.title: _roster(name, sheet.rows) for sheet in read_sheets(name, data, follow_links=True)}
    fitting = {title: roster for title, roster in sheets.items() if "repo" in roster.candidates and roster.rows}
    if len(fitting) > 1:
        raise CourtroomError(f"{name} has a roster on more than one sheet: {', '.join(fitting)}. Keep or save one.")
    return next(iter((fitting or sheets).values()))


def pasted_roster(text: str) -> Roster:
    """Cells from a spreadsheet, or links, each with or without a name on its line."""
    name, first_line = "The pasted text", text.strip().partition("\n")[0]
    if "\t" in text.strip() or "repo" in titled_columns(re.split("[,;]", first_line)):
        return read_roster(name, text.encode())
    rows = []
    for line in filter(str.strip, text.splitlines()):
        sources = [word for word in _PASTED_SOURCE.findall(line) if _is_source(word)]
        rest = _PASTED_SOURCE.sub(lambda word: "" if _is_source(word[0]) else word[0], line)
        student = re.sub(r"^\s*\d+[.)]\s", "", rest).strip(" ,;:|-–*•()[]")
        rows += [[student, source.rstrip(".")] for source in sources or [""]]
    return Roster(name, ["student", "repo"], rows)


def _roster(name: str, sheet_rows: list[list[str]]) -> Roster:
    rows = [row for row in sheet_rows if "".join(row).strip("-:")] or sheet_rows  # Nor a rule under the titles.
    start = _title_row(rows)
    given = [""] * len(rows[0]) if start is None else rows[start]
    titles = [title or f"Column {number}" for number, title in enumerate(given, 1)]
    return Roster(name, titles, [row for row in rows[0 if start is None else start + 1 :] if row != given])


def _title_row(rows: list[list[str]]) -> int | None:
    """The row with the most known titles, or else a full row that stands right above the first link."""
    known = [0 if any(map(_is_source, row)) else len(titled_columns(row)) for row in rows[:_ROWS_ABOVE_TITLES]]
    first_link = next((index for index, row in enumerate(rows) if any(map(_is_source, row))), None)
    if max(known) > 1 or first_link is None:
        return known.index(max(known))
    if 1 in known[:first_link]:
        return max(index for index, count in enumerate(known[:first_link]) if count)
    column = next(index for index, cell in enumerate(rows[first_link]) if _is_source(cell))
    return next((index for index in reversed(range(first_link)) if rows[index][column]), None)


def _is_source(text: str) -> bool:
    return is_link(text) or text.startswith(("/", "~/")) or PureWindowsPath(text).is_absolute()


def _named_after(source: str) -> str:
    """`owner/name` for a link, and the last part of a path."""
    parts = re.split(r"[/\\:]+", without_credentials(source).rpartition("://")[2].rstrip("/\\"))
    return "/".join(parts[1:3] if is_link(source) else parts[-1:]).removesuffix(".git") or "No name"
