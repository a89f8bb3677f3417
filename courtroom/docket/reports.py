"""A zip or folder of reports, matched to students by the files' names."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from courtroom.docket.report_owners import Upload, find_owners
from courtroom.errors import CourtroomError
from courtroom.intake.tree import Tree, folder_tree, whole_zip_tree
from courtroom.records.file_kinds import suffix_of
from courtroom.records.request import Attachment
from courtroom.store.dockets import Entry

_SUFFIXES = (".pdf", ".docx", ".md", ".txt")


@dataclass(frozen=True)
class Reports:
    tree: Tree = field(default_factory=lambda: Tree({}, lambda _: b""))
    matched: dict[int, str] = field(default_factory=dict)  # A path in `tree`, by the student's place on the roster.
    unmatched: dict[str, str] = field(default_factory=dict)  # Why, by path.

    def attachment(self, position: int) -> Attachment | None:
        path = self.matched.get(position)
        try:
            return Attachment(name=PurePosixPath(path).name, data=self.tree.read(path)) if path else None
        except CourtroomError as error:
            raise CourtroomError(f"{path}: {error}.") from error


def reports_in_zip(name: str, data: bytes) -> Tree:
    return _zipped(name, io.BytesIO(data))


def reports_at(path: Path) -> Tree:
    """A folder, or a zip."""
    try:
        return folder_tree(path) if path.is_dir() else _zipped(str(path), path)
    except OSError as error:
        raise CourtroomError(f"{path}: {error.strerror}.") from error


def match_reports(tree: Tree, entries: Sequence[Entry]) -> Reports:
    """A file goes to the student whose row names it, or to the only one whose id, e-mail or name is in its path."""
    paths = [path for path in tree.sizes if not PurePosixPath(path).name.startswith((".", "~$"))]
    matched = _named_in_roster(entries, paths)
    unnamed = sorted(set(paths) - set(matched.values()))
    readable = [path for path in unnamed if suffix_of(path) in _SUFFIXES]
    owners, unmatched = find_owners(readable, entries)
    unmatched |= dict.fromkeys(set(unnamed) - set(readable), "it is not a PDF, Word, Markdown or text file")
    claims: dict[int, list[str]] = defaultdict(list)
    for path, position in owners.items():
        if entries[position].report:
            unmatched[path] = f"the roster gives another report for {entries[position].student}"
        else:
            claims[position].append(path)
    for position, claimed in claims.items():
        if len({Upload.at(path).number for path in claimed} - {""}) > 1:
            unmatched |= dict.fromkeys(claimed, f"more than one uploader has the name {entries[position].student}")
            continue
        best = min(_SUFFIXES.index(suffix_of(path)) for path in claimed)
        chosen = [path for path in claimed if suffix_of(path) == _SUFFIXES[best]]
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


def _named_in_roster(entries: Sequence[Entry], paths: list[str]) -> dict[int, str]:
    """Teammates may name one file. But `ada/report.pdf` and `bo/report.pdf` cannot both be `report.pdf`."""
    cells = {entry.report: _ending(entry.report) for entry in entries if entry.report and "://" not in entry.report}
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
    return {position: named[entry.report] for position, entry in enumerate(entries) if entry.report in named}


def _ending(path: str) -> str:
    return "/" + normalize("NFC", path).replace("\\", "/").removeprefix("./").casefold()
