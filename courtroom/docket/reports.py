"""A zip or folder of reports or of test results, matched to students by the files' names."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Literal
from unicodedata import normalize

from courtroom.docket.report_owners import Upload, find_owners
from courtroom.docket.teams import team_name_key, without_mere_groups
from courtroom.errors import CourtroomError
from courtroom.intake.tree import Tree, folder_tree, whole_zip_tree
from courtroom.records.file_kinds import suffix_of
from courtroom.records.request import Attachment
from courtroom.store.classes import Entry

Column = Literal["report", "junit"]
# The suffixes that are read, the best first, and what to say of any other.
_KINDS: dict[Column, tuple[tuple[str, ...], str]] = {
    "report": ((".pdf", ".docx", ".md", ".txt"), "it is not a PDF, Word, Markdown or text file"),
    "junit": ((".xml",), "it is not an XML file"),
}


@dataclass(frozen=True)
class Reports:
    tree: Tree = field(default_factory=lambda: Tree({}, lambda _: b""))
    matched: dict[int, str] = field(default_factory=dict)  # A path in `tree`, by the student's place on the roster.
    unmatched: dict[str, str] = field(default_factory=dict)  # Why, by path.

    def lacking(self, entries: Sequence[Entry], column: Column) -> list[str]:
        """The students and teams with no file here, and none in the roster."""
        entries = without_mere_groups(entries)
        given = [entry for at, entry in enumerate(entries) if at in self.matched or getattr(entry, column)]
        teams = {team_name_key(entry) for entry in given} - {""}
        lacking = (entry for entry in entries if entry not in given and team_name_key(entry) not in teams)
        return list(dict.fromkeys(entry.team or entry.student for entry in lacking))

    def attachment(self, positions: Sequence[int]) -> Attachment | None:
        """The file of a student, or of a team's members."""
        paths = dict.fromkeys(self.matched[position] for position in positions if position in self.matched)
        files: dict[bytes, str] = {}
        for path in paths:
            try:
                files.setdefault(self.tree.read(path), path)
            except CourtroomError as error:
                raise CourtroomError(f"{path}: {error}.") from error
        if len(files) > 1:
            raise different_files(files.values())
        return next((Attachment(name=PurePosixPath(path).name, data=data) for data, path in files.items()), None)


def different_files(names: Iterable[str]) -> CourtroomError:
    return CourtroomError(f"The team's members gave different files: {', '.join(names)}. Keep one.")


def reports_in_zip(name: str, data: bytes) -> Tree:
    return _zipped(name, io.BytesIO(data))


def reports_at(path: Path) -> Tree:
    """A folder, or a zip."""
    try:
        return folder_tree(path) if path.is_dir() else _zipped(str(path), path)
    except OSError as error:
        raise CourtroomError(f"{path}: {error.strerror}.") from error


def match_reports(tree: Tree, entries: Sequence[Entry], column: Column = "report") -> Reports:
    """A file goes to the student whose row names it, or to the only one whose id, e-mail or name is in its path."""
    paths = [path for path in tree.sizes if not PurePosixPath(path).name.startswith((".", "~$"))]
    suffixes, why_not = _KINDS[column]
    cells = [getattr(entry, column) for entry in entries]
    matched = _named_in_roster(cells, paths)
    unnamed = sorted(set(paths) - set(matched.values()))
    readable = [path for path in unnamed if suffix_of(path) in suffixes]
    owners, unmatched = find_owners(readable, without_mere_groups(entries))
    unmatched |= dict.fromkeys(set(unnamed) - set(readable), why_not)
    claims: dict[int, list[str]] = defaultdict(list)
    for path, position in owners.items():
        if cells[position]:
            unmatched[path] = f"the roster gives another file for {entries[position].student}"
        else:
            claims[position].append(path)
    for position, claimed in claims.items():
        if len({Upload.at(path).number for path in claimed} - {""}) > 1:
            unmatched |= dict.fromkeys(claimed, f"more than one uploader has the name {entries[position].student}")
            continue
        best = min(suffixes.index(suffix_of(path)) for path in claimed)
        chosen = [path for path in claimed if suffix_of(path) == suffixes[best]]
        if len(chosen) == 1:
            matched[position] = chosen[0]
        others = [path for path in claimed if path != matched.get(position)]
        unmatched |= dict.fromkeys(others, f"it is one of {len(claimed)} files for {entries[position].student}")
    return Reports(tree, matched, dict(sorted(unmatched.items())))


def _zipped(name: str, source: Path | io.BytesIO) -> Tree:
    try:
        return whole_zip_tree(zipfile.ZipFile(source))  # Its only folder may be its only student.
    except zipfile.BadZipFile as error:
        raise CourtroomError(f"{name} is not a folder or a whole zip file.") from error


def _named_in_roster(column: Sequence[str], paths: list[str]) -> dict[int, str]:
    """Teammates may name one file. But `ada/report.pdf` and `bo/report.pdf` cannot both be `report.pdf`."""
    cells = {written: _ending(written) for written in column if written and "://" not in written}
    tops = {path.partition("/")[0] for path in paths}
    wrapper = f"{tops.pop()}/" if len(tops) == 1 else ""
    endings = {_ending(path.removeprefix(wrapper)): path for path in paths}
    fitting = {
        cell: [path for ending, path in endings.items() if ending.endswith(cell) or cell.endswith(ending)]
        for cell in set(cells.values())
    }
    claims = Counter(path for found in fitting.values() for path in found)
    only = {cell: found[0] for cell, found in fitting.items() if len(found) == 1 and claims[found[0]] == 1}
    named = {written: path for written, cell in cells.items() if (path := endings.get(cell) or only.get(cell))}
    return {position: named[written] for position, written in enumerate(column) if written in named}


def _ending(path: str) -> str:
    return "/" + normalize("NFC", path).replace("\\", "/").removeprefix("./").casefold()
