"""A submission cut into short passages, which can be ranked by a query's words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import log
from textwrap import dedent

from courtroom.analysis.casefile import Casefile, Excerpt, report_excerpt, shared
from courtroom.analysis.own_work import own_files
from courtroom.analysis.prose.terms import terms_in, terms_of_path
from courtroom.records.locations import parse_location
from courtroom.text import shorten

_OF_A_FILE, _OF_A_PAGE = 450, 700  # Characters in a passage.
_SHORTEST = 80  # A heading stays with the long paragraph that follows it.
_LONGEST_LINE = 700
_HEADING = re.compile(r"#{1,6} +\S")
_SATURATION, _LENGTH_BIAS = 1.2, 0.5  # BM25's k1 and b.
_IN_THE_PATH = 1.5  # What a word of a file's name is worth to each of its passages. One of their own is worth about 1.


class PassageIndex:
    """BM25, in which the query's words have weights, and a file's name counts for all its passages."""

    def __init__(self, passages: list[Excerpt]) -> None:
        self._passages = passages
        self._strengths: dict[str, dict[int, float]] = defaultdict(dict)  # Of each term, by the passage's place.
        counts = [Counter(terms_in(passage.content)) for passage in passages]
        usual_length = sum(count.total() for count in counts) / max(len(counts), 1) or 1
        for place, count in enumerate(counts):
            damping = _SATURATION * (1 - _LENGTH_BIAS + _LENGTH_BIAS * count.total() / usual_length)
            for term, times in count.items():
                self._strengths[term][place] = 2 * times / (times + damping)
        # Counted before the names are, or a long file would make its own name common.
        self._frequency = {term: len(places) for term, places in self._strengths.items()}
        for place, passage in enumerate(passages):
            for term in terms_of_path(parse_location(passage.location).path):
                self._strengths[term][place] = self._strengths[term].get(place, 0) + _IN_THE_PATH

    def ranked(self, query: Mapping[str, float]) -> list[tuple[Excerpt, float]]:
        """The passages that have any of its terms, with their scores, best first."""
        scores: dict[int, float] = defaultdict(float)
        for term in sorted(query.keys() & self._strengths.keys()):
            frequency = self._frequency.get(term) or len(self._strengths[term])
            rarity = log(1 + (len(self._passages) - frequency + 0.5) / (frequency + 0.5))
            for place, strength in self._strengths[term].items():
                scores[place] += query[term] * rarity * strength
        best_first = sorted(scores, key=lambda place: (-scores[place], place))
        return [(self._passages[place], scores[place]) for place in best_first]


@shared
def repository_index(case: Casefile) -> PassageIndex:
    passages = []
    for file in own_files(case):
        for part in file.parts:
            for line, chunk in _chunks(part.content, _OF_A_FILE):
                is_cell = part.first_line is None
                passages.append(
                    Excerpt(part.location, chunk) if is_cell else Excerpt(f"{file.path}:{line}", chunk, line)
                )
    return PassageIndex(passages)


@shared
def report_index(case: Casefile) -> PassageIndex:
    pages = case.submission.report.pages if case.submission.report else ()
    chunks = ((page.number, chunk) for page in pages for _, chunk in _chunks(page.text, _OF_A_PAGE))
    return PassageIndex([report_excerpt(number, chunk) for number, chunk in chunks])


def _chunks(text: str, size: int) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with the number of its first. One ends at a heading, or at a gap near its end."""
    run: list[str] = []
    first = length = 0
    for number, line in enumerate(text.split("\n"), 1):
        is_full = length + len(line.strip()) > size or _HEADING.match(line) or (not line.strip() and length > size / 2)
        if is_full and length > _SHORTEST:
            yield first, dedent("\n".join(run)).rstrip()
            run, length = [], 0
        if run or re.search(r"\w", line):
            first = first if run else number
            run.append(shorten(line.rstrip(), _LONGEST_LINE))
            length += len(line.strip())
    if run:
        yield first, dedent("\n".join(run)).rstrip()
