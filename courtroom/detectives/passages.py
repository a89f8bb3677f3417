"""For a criterion with no checks: the passages of code and report that bear on it most."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from courtroom.analysis.casefile import Casefile, Excerpt, report_excerpt, shared
from courtroom.records.file_kinds import suffix_of
from courtroom.records.notebook import notebook_cells
from courtroom.records.rubric import Dimension
from courtroom.records.verdict import Evidence
from courtroom.text import shorten

PASSAGES = 5
_CHARACTERS = 700
_RELEVANCE = 0.5  # A passage is shown because its words match. That proves nothing.
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\dA-Z_]*")
_ENDING = re.compile(r"(?<=\w{3})(ings?|ed|es|s|e)$")
_COMMON = frozenset(
    re.findall(
        r"\w+", "a an and any are as at be by for from has have if in is it its no not of on or that the this to with"
    )
)


@dataclass(frozen=True)
class _Index:
    excerpts: list[Excerpt]
    words: list[list[str]]
    ranker: Any


def passages_for(case: Casefile, criterion: Dimension) -> list[Evidence]:
    query = " ".join(
        [criterion.name, criterion.forensic_instruction, criterion.success_pattern, *criterion.levels.values()]
    )
    return [
        Evidence(
            evidence_id=criterion.passage_id(rank),
            goal=f"Related passage {rank}",
            found=True,
            content=excerpt.content,
            location=excerpt.location,
            first_line=excerpt.first_line,
            rationale="It was picked because its words match the criterion's.",
            confidence=_RELEVANCE,
            evidence_class="PASSAGE",
            detective="doc_analyst" if criterion.needs_report else "repo_investigator",
        )
        for rank, excerpt in enumerate(relevant_excerpts(case, query, criterion.needs_report), 1)
    ]


def relevant_excerpts(case: Casefile, query: str, in_report: bool, count: int = PASSAGES) -> list[Excerpt]:
    """Best first. Fewer than `count` where fewer share a word with the query."""
    index = _report_index(case) if in_report else _repository_index(case)
    if not index.excerpts:
        return []
    terms = set(_words(query))
    scores = index.ranker.get_scores(sorted(terms))
    ranked = sorted(range(len(scores)), key=lambda place: -scores[place])
    return [index.excerpts[place] for place in ranked if not terms.isdisjoint(index.words[place])][:count]


@shared
def _repository_index(case: Casefile) -> _Index:
    submission, excerpts = case.submission, []
    for path, text in submission.texts.items():
        if path in submission.starter or suffix_of(path) == ".json":
            continue
        if suffix_of(path) == ".ipynb":
            for cell in notebook_cells(text) or ():
                excerpts += [Excerpt(f"{path}:cell {cell.number}", chunk) for _, chunk in _chunks(cell.source)]
        else:
            excerpts += [Excerpt(f"{path}:{line}", chunk, line) for line, chunk in _chunks(text)]
    return _index(excerpts)


@shared
def _report_index(case: Casefile) -> _Index:
    pages = case.submission.report.pages if case.submission.report else ()
    return _index([report_excerpt(page.number, chunk) for page in pages for _, chunk in _chunks(page.text)])


def _index(excerpts: list[Excerpt]) -> _Index:
    # The Plus variant keeps its weights positive in a small corpus. It brings numpy, so it is imported late.
    from rank_bm25 import BM25Plus

    words = [_words(f"{excerpt.location} {excerpt.content}") for excerpt in excerpts]
    return _Index(excerpts, words, BM25Plus(words) if words else None)


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with the number of its first, ending at a blank line where one is near."""
    lines: list[str] = []
    first = size = 0
    for number, line in enumerate([*text.split("\n"), None], 1):
        is_full = line is None or size + len(line) > _CHARACTERS or (not line.strip() and size > _CHARACTERS / 2)
        if lines and is_full:
            yield first, shorten("\n".join(lines).rstrip(), 2 * _CHARACTERS)
            lines, size = [], 0
        if line is not None and (lines or line.strip()):
            first = first if lines else number
            lines.append(line)
            size += len(line) + 1


def _words(text: str) -> list[str]:
    words = (word.lower() for word in _WORD.findall(text))
    return [_ENDING.sub("", word) for word in words if word not in _COMMON and len(word) > 1]
