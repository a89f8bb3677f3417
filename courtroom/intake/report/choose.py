"""Which file of a repository is the student's report."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

_FORMATS = {".pdf": 2, ".docx": 1, ".md": 0, ".markdown": 0}  # The better formats rank higher.
_REPORT = {"report", "reports", "writeup", "submission", "paper"}
_EARLY = {"interim", "intrim", "interm", "midterm", "progress", "draft", "preliminary", "old"}
_BRIEF = {"challenge", "assignment", "brief", "instructions", "rubric", "syllabus", "spec", "specs", "requirements"}
_COURSEWORK = {"week", "project", "assignment", "challenge"}
_NOT_THEIRS = {
    *("readme", "changelog", "license", "contributing", "template", "templates"),
    *("test", "tests", "fixture", "fixtures", "sample", "samples", "example", "examples", "dummy", "mock"),
    *("peer", "onpeer", "bypeer", "onself", "generated", "received", "benchmark", "coverage", "bug"),
}
_FOREIGN_FOLDERS = {"audit", "audits", "output", "outputs", "tmp", "temp", "venv", "node_modules", "site-packages"}
_TIMESTAMP = re.compile(r"20\d\d-?\d\d-?\d\d[_T-]\d\d-?\d\d")


def choose_report(sizes: Mapping[str, int]) -> list[str]:
    """The paths that may be the student's report, best first."""
    candidates = sorted(path for path in sizes if _may_be_report(PurePosixPath(path)))
    topics = _stems(" ".join(sizes.keys() - set(candidates))) if len(candidates) > 1 else set()
    return sorted(candidates, key=lambda path: _rank(PurePosixPath(path), sizes[path], topics), reverse=True)


def _words(name: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}


def _stems(name: str) -> set[str]:
    return {word[:5] for word in _words(name) - _REPORT if len(word) > 3}


def _may_be_report(path: PurePosixPath) -> bool:
    suffix, name = path.suffix.lower(), _words(path.stem)
    if suffix not in _FORMATS or any(part.startswith((".", "~$")) for part in path.parts):
        return False
    if _words(str(path)) & _NOT_THEIRS:
        return False
    if "final" in name and name & _REPORT and "audit" not in name:
        return True
    if _FOREIGN_FOLDERS & {part.lower() for part in path.parts[:-1]} or (name & _BRIEF and not name & _REPORT):
        return False
    if _FORMATS[suffix]:
        return True
    # Most Markdown is documentation, or what the student's own program wrote.
    is_named = bool(name & _REPORT or path.parent.name.lower() in _REPORT)
    is_specification = bool(_words(str(path.parent)) & {"spec", "specs", "contracts"})
    return is_named and not is_specification and "audit" not in name and not _TIMESTAMP.search(path.stem)


def _rank(path: PurePosixPath, size: int, topics: set[str]) -> tuple[int, ...]:
    name, whole = _words(path.stem), _words(str(path))
    is_named = bool(whole & (_REPORT | _EARLY) or "final" in name) and "diagram" not in name
    stage = 0 if whole & _EARLY else 2 if "final" in whole else 1
    # A long title that has nothing in common with the repository's files is that of another project's report.
    title = _stems(path.stem)
    is_stray = stage == 1 and len(title) >= 4 and title.isdisjoint(topics) and name.isdisjoint(_COURSEWORK)
    return size > 0, is_named, not is_stray, stage, _FORMATS[path.suffix.lower()], bool(name & _REPORT), size
