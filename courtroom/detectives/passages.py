"""For a criterion with no checks: a screenful of the passages that bear on it most, and the files named after it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.analysis.own_work import is_from_elsewhere
from courtroom.analysis.prose.terms import related_terms, terms_in, terms_of_path
from courtroom.detectives.passage_index import report_index, repository_index
from courtroom.records.file_kinds import is_test, suffix_of
from courtroom.records.locations import parse_location
from courtroom.records.rubric import Dimension, Rubric
from courtroom.records.verdict import Evidence

SCREENFUL = 5000  # Characters that an instructor will read about one criterion.
_MOST_PASSAGES = 16
_ROOM_FOR_NAMES = 400
_RELEVANCE = 0.5  # A passage is shown because its words match. That proves nothing.
_IN_THE_NAME, _IN_THE_TEXT, _RELATED = 2.0, 1.0, 0.5  # Weights of a criterion's words. The last is a factor.
_ASIDE = 0.4  # For files of a kind that the criterion is not about. Tests, above all, repeat every feature's words.
_DOCUMENTS = ("", ".md", ".rst", ".txt", ".ipynb")


def passages_for(case: Casefile, criterion: Dimension, rubric: Rubric) -> list[Evidence]:
    query = _query(criterion)
    original = (one for one in _best_first(case, criterion, query) if not _repeats(one, rubric))
    excerpts = list(_as_many_as_fit(original, SCREENFUL - _ROOM_FOR_NAMES))
    found = [
        (f"Related passage {rank}", excerpt, "It was picked because its words match the criterion's.")
        for rank, excerpt in enumerate(excerpts, 1)
    ]
    quoted = {parse_location(excerpt.location).path for excerpt in excerpts}
    if not criterion.needs_report and (names := _files_named(case, query, quoted)):
        found.append(
            ("Other files that may bear on it", Excerpt("", names), "Their names match the criterion's words.")
        )
    return [
        Evidence(
            evidence_id=criterion.passage_id(number),
            goal=goal,
            found=True,
            content=excerpt.content,
            location=excerpt.location,
            first_line=excerpt.first_line,
            rationale=rationale,
            confidence=_RELEVANCE,
            evidence_class="PASSAGE",
            detective="doc_analyst" if criterion.needs_report else "repo_investigator",
        )
        for number, (goal, excerpt, rationale) in enumerate(found, 1)
    ]


def relevant_excerpts(case: Casefile, query: str, in_report: bool, count: int) -> list[Excerpt]:
    """Best first. Fewer than `count` where fewer share a word with the query."""
    index = report_index(case) if in_report else repository_index(case)
    return [excerpt for excerpt, _ in index.ranked(dict.fromkeys(terms_in(query), 1))[:count]]


def _query(criterion: Dimension) -> dict[str, float]:
    query: dict[str, float] = {}
    for words, weight in ((criterion.name, _IN_THE_NAME), (_text_of(criterion), _IN_THE_TEXT)):
        own = set(terms_in(words))
        for term in own | related_terms(own):
            query[term] = max(query.get(term, 0), weight if term in own else weight * _RELATED)
    return query


def _text_of(criterion: Dimension) -> str:
    levels = [*criterion.levels.values(), *(level.text for level in criterion.scale)]
    return " ".join([criterion.forensic_instruction, criterion.success_pattern, *levels])


def _best_first(case: Casefile, criterion: Dimension, query: dict[str, float]) -> list[Excerpt]:
    is_about_tests = not {"test", "spec", "tdd"}.isdisjoint(terms_in(criterion.name))

    def worth(match: tuple[Excerpt, float]) -> float:
        excerpt, score = match
        path = parse_location(excerpt.location).path
        if criterion.target_artifact == "readme":
            return score * (1 if "readme" in path.lower() else _ASIDE)
        return score * (1 if is_about_tests or not is_test(path) else _ASIDE)

    index = report_index(case) if criterion.needs_report else repository_index(case)
    return [excerpt for excerpt, _ in sorted(index.ranked(query), key=worth, reverse=True)]


def _as_many_as_fit(excerpts: Iterable[Excerpt], room: int) -> Iterator[Excerpt]:
    """What stands in two places, as in a notebook and its script, is shown once."""
    shown: set[str] = set()
    for excerpt in excerpts:
        if excerpt.content in shown:
            continue
        room -= len(excerpt.location) + len(excerpt.content)
        if len(shown) == _MOST_PASSAGES or (shown and room < 0):
            return
        shown.add(excerpt.content)
        yield excerpt


def _files_named(case: Casefile, query: dict[str, float], quoted: set[str]) -> str:
    """One on each line. Pictures and data are among them: that they are there may be what the criterion asks."""
    submission = case.submission
    paths = (path for path, size in submission.sizes.items() if size and path not in submission.starter)
    matches = {path: terms for path in paths if (terms := terms_of_path(path) & query.keys())}
    frequency = Counter(term for terms in matches.values() for term in terms)

    def rank(path: str) -> tuple[float, int, str]:
        return -sum(query[term] / frequency[term] ** 0.5 for term in sorted(matches[path])), path.count("/"), path

    names = ""
    for path in sorted(matches.keys() - quoted, key=rank):
        if len(names) + len(path) < _ROOM_FOR_NAMES and not is_from_elsewhere(path):
            names += f"{path}\n"
    return names.rstrip("\n")


def _repeats(excerpt: Excerpt, rubric: Rubric) -> bool:
    """A copy of the assignment matches best of all, and shows nothing of the work."""
    if suffix_of(parse_location(excerpt.location).path) not in _DOCUMENTS:
        return False
    phrases = _phrases(excerpt.content)
    return 2 * len(phrases & _phrases(_assignment(rubric))) > len(phrases)


def _assignment(rubric: Rubric) -> str:
    criteria = (f"{criterion.name} {_text_of(criterion)}" for criterion in rubric.dimensions)
    return " ".join([rubric.brief, *criteria])


@lru_cache(maxsize=64)
def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    terms = terms_in(text)
    return frozenset(zip(terms, terms[1:], terms[2:], strict=False))
