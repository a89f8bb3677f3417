"""Which files of a repository may be the student's report, going by their names."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import PurePosixPath

from courtroom.records.file_kinds import is_vendored

FORMATS = {".pdf": 3, ".docx": 2, ".md": 1, ".markdown": 1}  # The better formats rank higher.
_ODD_FORMATS = {".doc", ".odt", ".rtf", ".pages", ".html", ".txt"}  # Only a final report is looked for in these.
_REPORT = {"report", "reports", "writeup", "submission"}
_EARLY = {"interim", "intrim", "interm", "midterm", "progress", "draft", "preliminary", "old", "proposal"}
_BRIEF = {"challenge", "assignment", "brief", "instructions", "rubric", "syllabus", "spec", "specs", "requirements"}
_COURSEWORK = {"week", "project", "assignment", "challenge"}
_VISUAL = {
    *("diagram", "diagrams", "figure", "figures", "fig", "figs", "plot", "plots", "chart", "charts"),
    *("slides", "presentation", "poster"),
}
_NOT_THEIRS = {
    *("readme", "changelog", "license", "contributing", "template", "templates"),
    *("test", "tests", "fixture", "fixtures", "sample", "samples", "example", "examples", "dummy", "mock"),
    *("peer", "onpeer", "bypeer", "onself", "generated", "received", "benchmark", "coverage", "bug"),
}
_FOREIGN_FOLDERS = {
    *("audit", "audits", "output", "outputs", "tmp", "temp"),
    *("figures", "figs", "plots", "images", "img", "papers", "references", "refs", "literature", "readings"),
}
_IN_ENGLISH = {
    "report": "informe|informes|reporte|memoria|relatorio|rapport|bericht|relazione|verslag|laporan|отчет|报告|報告",
    "final": "finale|abschluss|最终|最終|期末",
    "interim": "parcial|avance|borrador|intermedio|intermediaire|zwischen|中期|期中",
}
_LONG_TITLE = 4  # Words.
_TIMESTAMP = re.compile(r"20\d\d-?\d\d-?\d\d[_T-]\d\d-?\d\d")


class Standing(IntEnum):
    """What a path says of its file."""

    UNNAMED = 0  # Nothing says that it is a report.
    STRAY = 1  # A long title that has nothing in common with the repository's files, as another project's has.
    EARLY = 2
    PLAIN = 3
    FINAL = 4


@dataclass(frozen=True)
class Candidate:
    path: str
    size: int
    standing: Standing
    is_titled: bool  # Its own name says "report", and not only its folder's.
    format_rank: int

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem.lower()


def report_candidates(sizes: Mapping[str, int]) -> list[Candidate]:
    """Best first."""
    paths = sorted(path for path in sizes if _may_be_report(PurePosixPath(path)))
    topics = (
        _stems(" ".join(sizes.keys() - set(paths)))
        if any(len(_stems(path)) >= _LONG_TITLE for path in paths)
        else set()
    )
    candidates = [_candidate(PurePosixPath(path), sizes[path], topics) for path in paths]
    return sorted(candidates, key=lambda one: (one.standing, one.is_titled, one.format_rank, one.size), reverse=True)


def _words(name: str) -> set[str]:
    if not name.isascii():
        name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))  # Without accents.
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)}
    lowered = name.lower()
    return words | {word for word, others in _IN_ENGLISH.items() if re.search(f"(?:{others})(?![a-z])", lowered)}


def _stems(name: str) -> set[str]:
    return {word[:5] for word in _words(name) - _REPORT if len(word) > 3}


def _may_be_report(path: PurePosixPath) -> bool:
    suffix = path.suffix.lower()
    if suffix not in FORMATS and suffix not in _ODD_FORMATS:
        return False
    if any(part.startswith((".", "~$")) for part in path.parts) or _words(str(path)) & _NOT_THEIRS:
        return False
    name = _words(path.stem)
    if "final" in name and name & _REPORT and "audit" not in name:
        return True
    folders = {part.lower() for part in path.parts[:-1]}
    if suffix in _ODD_FORMATS or _FOREIGN_FOLDERS & folders or is_vendored(str(path).lower()):
        return False
    if name & _BRIEF and not name & _REPORT:
        return False
    if suffix in (".pdf", ".docx"):
        return True
    # Most Markdown is documentation, or what the student's own program wrote.
    is_named = bool(name & _REPORT or "paper" in name or path.parent.name.lower() in (*_REPORT, "paper"))
    is_specification = bool(_words(str(path.parent)) & {"spec", "specs", "contracts"})
    return is_named and not is_specification and "audit" not in name and not _TIMESTAMP.search(path.stem)


def _candidate(path: PurePosixPath, size: int, topics: set[str]) -> Candidate:
    name = _words(path.stem)
    is_titled = bool(name & _REPORT) and not name & _VISUAL
    return Candidate(str(path), size, _standing(path, topics), is_titled, FORMATS.get(path.suffix.lower(), 0))


def _standing(path: PurePosixPath, topics: set[str]) -> Standing:
    name, whole = _words(path.stem), _words(str(path))
    if (name & _VISUAL and not name & _REPORT) or not (whole & (_REPORT | _EARLY) or "final" in name):
        return Standing.UNNAMED
    if whole & _EARLY:
        return Standing.EARLY
    if "final" in whole and path.suffix.lower() in FORMATS:
        return Standing.FINAL
    title = _stems(path.stem)
    is_stray = len(title) >= _LONG_TITLE and title.isdisjoint(topics) and name.isdisjoint(_COURSEWORK)
    return Standing.STRAY if is_stray and "final" not in name else Standing.PLAIN
