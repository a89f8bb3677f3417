"""The student's own work, as a person would read it."""

import re
from dataclasses import dataclass

from courtroom.analysis.casefile import Casefile, Excerpt, shared
from courtroom.records.file_kinds import is_own_code, is_source, is_vendored, suffix_of
from courtroom.records.notebook import notebook_cells
from courtroom.records.submission import Submission

PROSE_SUFFIXES = frozenset({".md", ".markdown", ".rst", ".adoc", ".tex"})
# Tools read their settings from hidden folders, and a student writes these ones.
_WRITTEN_BY_HAND = re.compile(r"(^|/)\.(github/workflows|circleci|devcontainer|streamlit)/")
_BOILERPLATE = re.compile(
    r"(^|/)((un)?licen[cs]es?([-_][\w.-]+)?|copying|notice|code[-_]of[-_]conduct)(\.(md|txt|rst))?$"
    r"|(^|/)(\.[\w-]*ignore|\.git\w+|\.editorconfig|(mvnw|gradlew)(\.\w+)?|go\.sum|npm-shrinkwrap\.json)$"
    r"|[.-]lock(\.\w+)?$|\.(lockb|lockfile|iml|ctxt|bluej|tfstate|backup)$|\.egg-info/",
    re.IGNORECASE,
)
_DATA_SUFFIXES = frozenset({".csv", ".tsv", ".jsonl", ".ndjson", ".geojson", ".dat", ".data", ".arff", ".log", ".out"})
_DATA_OR_SETTINGS = frozenset({".json", ".xml", ".txt", ""})
_DATA_FOLDER = re.compile(r"(^|/)(data(sets?)?|corpus|mlruns|mlartifacts|logs)/", re.IGNORECASE)
_LONGEST_SETTINGS = 10_000  # Characters. A longer file of a kind that may hold either is data.
_LONGEST_MEAN_LINE = 1000  # Nobody types such lines.


@dataclass(frozen=True)
class OwnFile:
    path: str
    parts: tuple[Excerpt, ...]  # The whole text, from line 1, or each cell of a notebook, at `path:cell N`.


@shared
def own_files(case: Casefile) -> list[OwnFile]:
    """Code, prose and settings, nearest the root first. Nothing of the starter's or a tool's, and no data."""
    submission, files = case.submission, []
    for path in sorted(submission.texts, key=lambda path: (path.count("/"), path)):
        text = submission.texts[path]
        if path in submission.starter or is_from_elsewhere(path) or _is_data(path, text):
            continue
        if parts := readable_parts(path, text):
            files.append(OwnFile(path, parts))
    return files


def unreadable_files(submission: Submission) -> list[str]:
    """The student's code and documents that `own_files` cannot give, such as those too large or damaged."""
    paths = [path for path in submission.unread if not is_vendored(path)]
    for path, size in submission.sizes.items():
        text = submission.texts.get(path)
        if text is None:
            is_lost = size > 0 and suffix_of(path) in PROSE_SUFFIXES and not _DATA_FOLDER.search(path)
        else:
            is_lost = suffix_of(path) == ".ipynb" and bool(text.strip()) and notebook_cells(text) is None
        if is_lost and path not in submission.starter and not is_from_elsewhere(path):
            paths.append(path)
    return paths


def readable_parts(path: str, text: str) -> tuple[Excerpt, ...]:
    """Those that are not blank."""
    if suffix_of(path) == ".ipynb":
        parts = [Excerpt(f"{path}:cell {cell.number}", cell.source) for cell in notebook_cells(text) or ()]
    else:
        parts = [Excerpt(path, text, 1)]
    return tuple(part for part in parts if part.content.strip())


def is_from_elsewhere(path: str) -> bool:
    is_boilerplate = bool(_BOILERPLATE.search(path)) and not is_source(path)
    return is_boilerplate or not is_own_code(_WRITTEN_BY_HAND.sub(r"\1", path))


def _is_data(path: str, text: str) -> bool:
    suffix = suffix_of(path)
    if is_source(path) or suffix in PROSE_SUFFIXES:  # A document's long line may be an embedded picture.
        return False
    if suffix in _DATA_SUFFIXES or len(text) > _LONGEST_MEAN_LINE * (text.count("\n") + 3):
        return True
    is_document = path.rpartition("/")[2].lower().startswith(("readme", "makefile", "dockerfile", "report", "pom."))
    if is_document or suffix not in _DATA_OR_SETTINGS:
        return False
    return len(text) > _LONGEST_SETTINGS or bool(_DATA_FOLDER.search(path))
