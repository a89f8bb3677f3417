"""Where a piece of evidence is: in plain words, and as a link pinned to the commit."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import quote, urlsplit

from courtroom.records.verdict import Filing

_IN_REPORT = re.compile(r"report(?::(\d+))?")
_IN_COMMIT = re.compile(r"commit:([0-9a-fA-F]{4,64})")
_IN_FILE = re.compile(r"(.+):(?:(\d+)|cell (\d+))", re.DOTALL)


@dataclass(frozen=True)
class Location:
    kind: Literal["file", "report", "commit", "nowhere"]
    path: str = ""
    line: int | None = None
    cell: int | None = None
    page: int | None = None
    sha: str = ""

    @property
    def label(self) -> str:
        """Such as "src/graph.py, line 12". It holds the student's text: escape it."""
        name = {"file": self.path, "report": "the report", "commit": f"commit {self.sha[:7]}", "nowhere": ""}
        return ", ".join(filter(None, (name[self.kind], self.position)))

    @property
    def position(self) -> str:
        """Where in the file or report, such as "line 12"."""
        units = {"line": self.line, "cell": self.cell, "page": self.page}
        return next((f"{unit} {number}" for unit, number in units.items() if number is not None), "")


@lru_cache(maxsize=4096)  # Each criterion, and each of its judges, asks about the same places.
def parse_location(location: str) -> Location:
    """Read `path:line`, `path:cell N`, `path`, `report:page` or `commit:sha`."""
    if match := _IN_REPORT.fullmatch(location):
        return Location("report", page=_number(match[1]))
    if match := _IN_COMMIT.fullmatch(location):
        return Location("commit", sha=match[1])
    if match := _IN_FILE.fullmatch(location):
        return Location("file", path=match[1], line=_number(match[2]), cell=_number(match[3]))
    return Location("file", path=location) if location else Location("nowhere")


def _number(digits: str | None) -> int | None:
    return int(digits) if digits else None


@dataclass(frozen=True)
class _Host:
    """How a host spells its links."""

    file: str
    commit: str
    line: str = "#L"
    as_source: str = ""  # Lines of a Markdown file can be linked only where it is not rendered.


_GITHUB = _Host("blob", "commit", as_source="?plain=1")
_GITEA = _Host("src/commit", "commit", as_source="?display=source")
_HOSTS = {
    "gitlab": _Host("-/blob", "-/commit", as_source="?plain=1"),
    "bitbucket": _Host("src", "commits", line="#lines-"),
    "codeberg": _GITEA,
    "forgejo": _GITEA,
    "gitea": _GITEA,
}


def link(filing: Filing, location: str) -> str | None:
    """The page that shows a location at the audited commit. None for the report, and without a known host."""
    if not filing.web_url or not filing.commit:
        return None
    address = urlsplit(filing.web_url)
    if address.scheme not in ("http", "https"):
        return None
    host = next((host for word, host in _HOSTS.items() if word in (address.hostname or "")), _GITHUB)
    base = quote(filing.web_url.rstrip("/"), safe=":/%")
    place = parse_location(location)
    if place.kind == "commit":
        return f"{base}/{host.commit}/{place.sha}"
    if place.kind != "file":
        return None
    path = f"{filing.folder.strip('/')}/{place.path}".lstrip("/")
    page = f"{base}/{host.file}/{quote(filing.commit)}/{quote(path, errors='replace')}"
    if place.line is None:
        return page
    return f"{page}{host.as_source if path.lower().endswith('.md') else ''}{host.line}{place.line}"
