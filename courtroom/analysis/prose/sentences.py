"""The report as sentences, each with its page and the headings above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from courtroom.analysis.casefile import Casefile, Excerpt, report_excerpt, shared
from courtroom.records.report import Page

# A word processor's bullets come out of a PDF as private characters.
_ITEM = re.compile(r"(?:[•●○◦■▪◆*–\ue000-\uf8ff-]|\d{1,2}[.)]|[│├└|`][\s│─├└|`-]*)\s")
_LEAD_IN = re.compile(r"[A-Z][\w /&()#-]{2,45}(?::| [-–—])(?:\s|$)")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\d\.)(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)\s+(?=[A-Z“\"(])")
_CONTENTS = re.compile(r"(?:\. ?){6}")
_LOOSE_LEADING = re.compile(r"(?<=[^\n\t]{50}[a-z,])\n\n(?=[a-z]+[ ,.:])")  # A gap in the middle of a sentence.
_NUMBERING = re.compile(r"\W*(\d+(?:\.\d+)*)\.?\s")
_PLAIN_HEADING = re.compile(r"\d+(?:\.\d+)*\.? [A-Z][^\n.:]{2,60}")  # In a report that is all in one type.
_PLAIN_LEVEL = 99
_WRAPPED_LETTERS = 45  # A shorter line ended because its text did.
_LONGEST_SENTENCE = 1500


@dataclass(frozen=True)
class Sentence:
    """A sentence, a heading, an item of a list or a row of a table."""

    page: int
    lines: str  # As it was wrapped.
    headings: tuple[str, ...]  # Outermost first. A heading is the last of its own.
    is_heading: bool
    opens_paragraph: bool
    introduction: str = ""  # For an item of a list, the words that lead up to the list.

    @cached_property
    def text(self) -> str:
        return " ".join(self.lines.replace("-\n", "-").split())


def excerpt_of(*sentences: Sentence) -> Excerpt:
    passage = "".join(("\n" if sentence.opens_paragraph else " ") + sentence.text for sentence in sentences)
    return report_excerpt(sentences[0].page, passage.strip())


@shared
def sentences_of(case: Casefile) -> list[Sentence]:
    sentences = []
    outline: list[tuple[tuple[int, int], str]] = []
    introduction = ""
    pages = case.submission.report.pages if case.submission.report else ()
    is_unstyled = sum(len(page.headings) for page in pages) <= len(pages)
    for page in pages:
        for paragraph, styled_level in _paragraphs(page):
            level = styled_level or (_PLAIN_LEVEL if is_unstyled and _PLAIN_HEADING.fullmatch(paragraph) else 0)
            if level:
                numbering = _NUMBERING.match(paragraph)
                rank = level, numbering[1].count(".") if numbering else 9  # "2.1" lies under "2" in any type size.
                outline = [*(entry for entry in outline if entry[0] < rank), (rank, paragraph)]
            headings = tuple(heading for _, heading in outline)
            above = introduction if _ITEM.match(paragraph) or "\t" in paragraph or " " not in paragraph else ""
            for index, lines in enumerate([paragraph] if level else _split(paragraph)):
                sentences.append(Sentence(page.number, lines, headings, bool(level), index == 0, above))
            if level or paragraph.endswith(":") or not _ITEM.match(paragraph):
                introduction = sentences[-1].text if paragraph.endswith(":") else ""
    return sentences


def _split(paragraph: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(paragraph):
        for start in range(0, len(sentence), _LONGEST_SENTENCE):
            yield sentence[start : start + _LONGEST_SENTENCE]


def _paragraphs(page: Page) -> Iterator[tuple[str, int]]:
    """Each with its level if it is a heading, or else 0."""
    levels = dict(zip_longest(page.headings, page.heading_levels[: len(page.headings)], fillvalue=1))
    lines: list[str] = []
    for raw in _LOOSE_LEADING.sub("\n", page.text).split("\n"):
        line = "" if _CONTENTS.search(raw) else re.sub("[\u2010\u2011]", "-", raw.strip())
        if lines and (not line or raw in levels or _starts_afresh(line, lines[-1])):
            yield "\n".join(lines), 0
            lines = []
        if line and raw in levels:
            yield line, int(levels[raw])
        elif line:
            lines.append(line)
    if lines:
        yield "\n".join(lines), 0


def _starts_afresh(line: str, previous: str) -> bool:
    if _ITEM.match(line) or _LEAD_IN.match(line):
        return True
    return line[0].isupper() and len(previous) < _WRAPPED_LETTERS and not previous.endswith((",", "-"))
