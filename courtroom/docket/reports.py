"""A zip or folder of reports, matched to students by the files' names."""

import io
import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from courtroom.errors import CourtroomError
from courtroom.export.names import folded
from courtroom.file_kinds import suffix_of
from courtroom.intake.tree import Tree, folder_tree, zip_tree
from courtroom.request import Attachment
from courtroom.store.dockets import Entry

_SUFFIXES = (".pdf", ".docx", ".md", ".txt")
_SHORTEST_ID = 4  # A shorter number in a file's name is more likely a week or a version.
_LONGEST_NAME = 6  # In words.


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
    unmatched: dict[str, str] = {}
    claims: dict[int, list[str]] = defaultdict(list)
    index = _index(entries)
    for path in sorted(set(paths) - set(matched.values())):
        owners = _owners(path, index)
        if suffix_of(path) not in _SUFFIXES:
            unmatched[path] = "it is not a PDF, Word, Markdown or text file"
        elif not owners:
            unmatched[path] = "it names no student"
        elif len(owners) > 1:
            unmatched[path] = f"it could belong to {' or '.join(entries[owner].student for owner in owners)}"
        elif entries[owners[0]].report:
            unmatched[path] = f"the roster gives another report for {entries[owners[0]].student}"
        else:
            claims[owners[0]].append(path)
    for position, claimed in claims.items():
        best = min(_SUFFIXES.index(suffix_of(path)) for path in claimed)
        chosen = [path for path in claimed if suffix_of(path) == _SUFFIXES[best]]
        if len(chosen) == 1:
            matched[position] = chosen[0]
        others = [path for path in claimed if path != matched.get(position)]
        unmatched |= dict.fromkeys(others, f"it is one of {len(claimed)} files for {entries[position].student}")
    return Reports(tree, matched, dict(sorted(unmatched.items())))


def _zipped(name: str, source: Path | io.BytesIO) -> Tree:
    try:
        return zip_tree(zipfile.ZipFile(source))
    except zipfile.BadZipFile as error:
        raise CourtroomError(f"{name} is not a folder or a whole zip file.") from error


def _named_in_roster(entries: Sequence[Entry], paths: list[str]) -> dict[int, str]:
    """Teammates may name one file. But `ada/report.pdf` and `bo/report.pdf` cannot both be `report.pdf`."""
    cells = {entry.report: _ending(entry.report) for entry in entries if entry.report and "://" not in entry.report}
    endings = {_ending(path): path for path in paths}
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


def _index(entries: Sequence[Entry]) -> dict[str, set[int]]:
    """Each way to write a student in a file's name, without the gaps, as Canvas does: `lovelaceada_17_report.pdf`."""
    index: dict[str, set[int]] = defaultdict(set)
    for position, entry in enumerate(entries):
        words = folded(entry.student)
        names = ["".join(words[turn:] + words[:turn]) for turn in range(len(words))]
        codes = ["".join(folded(text)) for text in (entry.id, entry.email, entry.email.partition("@")[0])]
        for key in (*names, *(code for code in codes if len(code) >= _SHORTEST_ID)):
            index[key].add(position)
    return index


def _owners(path: str, index: dict[str, set[int]]) -> list[int]:
    """Those whom the path names. `Ann Lee Smith` does not also name Ann Lee, and an id tells namesakes apart."""
    words = folded(path.rpartition(".")[0])
    spans = [(start, end) for start in range(len(words)) for end in range(start + 1, start + _LONGEST_NAME + 1)]
    hits = {
        span: index[key] for span in spans if span[1] <= len(words) and (key := "".join(words[slice(*span)])) in index
    }
    whole = [
        owners
        for (start, end), owners in hits.items()
        if not any(other != (start, end) and other[0] <= start and end <= other[1] for other in hits)
    ]
    return sorted(set.intersection(*whole) or set.union(*whole)) if whole else []
