"""The files that a report presents as part of the repository."""

import re
from dataclasses import dataclass
from itertools import islice
from posixpath import basename

from courtroom.analysis.casefile import Casefile, shared
from courtroom.analysis.program import layout_of
from courtroom.analysis.prose.paths import Files, Mention, paths_in
from courtroom.analysis.prose.sentences import Sentence, sentences_of
from courtroom.analysis.prose.wording import (
    DENIAL,
    EXAMPLE,
    NOT_DONE,
    OTHERS,
    PAST,
    PLAN,
    any_of,
    clause_end,
    is_about_others,
    is_plan,
    is_quoted,
    is_under_plan,
)
from courtroom.records.file_kinds import SOURCE_SUFFIXES

# Without those that also end the names of products, sites and attributes: Node.js, llama.cpp, docs.rs, spark.sql.
_SOURCE = tuple(SOURCE_SUFFIXES - {".js", ".cpp", ".rs", ".sql", ".go", ".cs", ".c", ".h", ".r", ".R"})
_PROJECT_FILES = ("pyproject.toml", "requirements.txt", "readme.md", "uv.lock", "rubric.json", "docker-compose.yml")
_OUTPUT_FOLDERS = ("audit", "audits", "output", "outputs", "out", "logs", "tmp", "temp", "results")
_NEW = any_of(r"new optional create")
_WRITTEN = any_of(r"generat\w+ writ\w+ sav\w+ outputs? produc\w+ export\w* render\w* stor\w+ emit\w* serial\w+")
_INSPECTED = any_of(
    r"(?:scan|look|check|search)\w*_for claim\w* flagged under_audit (?:rubric|assignment)_(?:expects|asks|requires) "
    r"git_ignored"
)
_EDIT = re.compile(r"\b(?:refactor|modify|edit|update|change)\s+(?:\S+\s+)?$", re.IGNORECASE)
_ELSEWHERE = re.compile(  # What was moved away, or what the student's auditor opens in other repositories.
    r"\b(?:moved|merged|split|replaced|inspects|(?:\w*investigator|detective) (?:opens|parses|scans|verifies that))"
    r"\W+(?:\S+ (?:or|and) )?$",
    re.IGNORECASE,
)
_NOT_THIS_ONE = re.compile(r"(?:['=]|\b(?:an?|their) )$", re.IGNORECASE)
_MOST_MENTIONS = 1000
_NEAR = 90  # Characters on either side of a path that say how it is meant.


@dataclass(frozen=True)
class Citation:
    cited: str
    real: str | None  # The file that it names, if there is one.
    sentence: Sentence
    is_plain: bool  # Nothing about it leaves room for another reading.
    moved_to: str = ""  # Of a missing source file, the one of its name in another folder.


@shared
def citations_of(case: Casefile) -> list[Citation]:
    """One for each file. Of those that do not exist, plans, examples, outputs and other people's are left out."""
    files = Files(case.submission.sizes)
    folders = {folder.lower() for path in case.submission.sizes for folder in path.split("/")[:-1]}
    sources = {basename(path): path for path in layout_of(case).program_paths}
    citations: dict[str, Citation] = {}
    announced: set[str] = set()
    is_scanned = case.submission.report and case.submission.report.is_scanned
    mentions = ((sentence, mention) for sentence in sentences_of(case) for mention in paths_in(sentence.lines))
    for sentence, mention in islice(mentions, _MOST_MENTIONS):
        if real := files.find(mention) or (files.resembling(mention) if is_scanned else None):
            citations.setdefault(real, Citation(mention.whole, real, sentence, _is_claimed(sentence, mention)))
        elif _is_announced(sentence, mention):
            announced.add(mention.whole)
        elif _is_ours(mention, folders) and _is_claimed(sentence, mention):
            is_plain = mention.whole.endswith(_SOURCE) and "/" in mention.whole and not is_under_plan(sentence)
            moved_to = sources.get(basename(mention.whole), "")
            citations.setdefault(mention.whole, Citation(mention.whole, None, sentence, is_plain, moved_to))
    return [one for one in citations.values() if one.real or not _is_named_elsewhere(one.cited, announced, citations)]


def _is_named_elsewhere(cited: str, announced: set[str], citations: dict[str, Citation]) -> bool:
    """As a file to be made, or by a fuller path."""
    return cited in announced or any(other.endswith(f"/{cited}") for other in (*announced, *citations))


def _beside(sentence: Sentence, mention: Mention, reach: int) -> str:
    """The words around a path, without the paths among them."""
    lines = sentence.lines
    end = min(mention.end + reach, clause_end(lines, mention.end))
    text = f"{lines[max(0, mention.start - reach) : mention.start]} {lines[mention.end : end]}"
    return " ".join(word for word in text.split() if not re.search(r"[\w-][/_]", word))


def _is_announced(sentence: Sentence, mention: Mention) -> bool:
    """Marked as a file that is still to be made."""
    rest_of_line = sentence.lines[mention.end :].partition("\n")[0]
    return bool(_NEW.search(_beside(sentence, mention, 16)) or NOT_DONE.search(rest_of_line))


def _is_ours(mention: Mention, folders: set[str]) -> bool:
    """Whether a repository would hold it. A bare "result.json" is more likely an input or an output."""
    path = mention.whole.lower()
    if path.endswith(_SOURCE):
        return not path.startswith(("langgraph/", "langchain", "site-packages/"))
    top, slash, _ = path.partition("/")
    return (top in folders and top not in _OUTPUT_FOLDERS) if slash else path in _PROJECT_FILES


def _is_claimed(sentence: Sentence, mention: Mention) -> bool:
    near, before = _beside(sentence, mention, _NEAR), sentence.lines[max(0, mention.start - _NEAR) : mention.start]
    is_source = mention.whole.endswith(_SOURCE)
    if EXAMPLE.search(before) or is_quoted(sentence.lines, mention.start) or _NOT_THIS_ONE.search(before):
        return False
    if DENIAL.search(_beside(sentence, mention, 45)) or _INSPECTED.search(near) or OTHERS.search(near):
        return False
    if PAST.search(before) or _ELSEWHERE.search(before):
        return False
    if not is_source and _WRITTEN.search(near):
        return False
    if is_under_plan(sentence):
        return is_source and bool(_EDIT.search(before))  # Only a file that exists can be edited.
    if is_about_others(sentence) and not OTHERS.search(sentence.text):
        return False
    is_row = len(sentence.text) > 2 * _NEAR
    return not (PLAN.search(near) if is_row else is_plan(sentence.lines, mention.end))
