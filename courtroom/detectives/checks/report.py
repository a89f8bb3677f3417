"""`report_section` and `report_text`: headings and passages that a reader can see."""

import re
import unicodedata
from collections.abc import Iterator

from courtroom.analysis.casefile import Casefile, Excerpt
from courtroom.analysis.prose.language import NOT_ENGLISH, foreign_language, is_english_beside
from courtroom.analysis.prose.sentences import Sentence, excerpt_of, sentences_of
from courtroom.detectives.checks.globs import expanded, matches_passage, matches_title
from courtroom.detectives.checks.search import Doubt, Search
from courtroom.detectives.probe import GUESS, LIKELY, SURE
from courtroom.records.report import Report
from courtroom.records.rubric import Check
from courtroom.text import counted

_NO_REPORT = Search(doubt=Doubt("There is no readable report."))
_ORNAMENT = re.compile(r"^\W*(?:(?:\d+(?:\.\d+)*[.):]?|(?:[IVX]+|[A-Z])[.)])\s+)?\W*|[\s:.]+$")
_GAP_IN_CHINESE = re.compile(r"(?<=[\u2e80-\ud7ff])\s+(?=[\u2e80-\ud7ff])")
_TITLE_WORDS = 6


def search_headings(case: Casefile, check: Check) -> Search:
    report = case.submission.report
    if report is None:
        return _NO_REPORT
    named = [
        sentence
        for sentence in sentences_of(case)
        if sentence.is_heading or _looks_like_title(sentence)
        if is_named(sentence.text, check)
    ]
    if not any(page.headings for page in report.pages):  # Plain text, or one size of type.
        return Search([excerpt_of(line) for line in named], _unread_part(case, report, check), confidence=GUESS)
    lookalike = next((sentence for sentence in named if not sentence.is_heading), None)
    doubt = Doubt("A short line matches, but it may not be a heading.", excerpt_of(lookalike)) if lookalike else None
    headings = [excerpt_of(sentence) for sentence in named if sentence.is_heading]
    return Search(
        headings, _unread_part(case, report, check) or doubt, confidence=GUESS if report.is_scanned else LIKELY
    )


def search_text(case: Casefile, check: Check) -> Search:
    report = case.submission.report
    if report is None:
        return _NO_REPORT
    matches: list[Excerpt] = []
    for paragraph in _paragraphs(sentences_of(case)):
        passages = [[sentence] for sentence in paragraph if _says([sentence], check)]
        matches += (excerpt_of(*passage) for passage in passages or [paragraph] if _says(passage, check))
    return Search(matches, _unread_part(case, report, check), confidence=GUESS if report.is_scanned else SURE)


def is_named(heading: str, check: Check) -> bool:
    heading = _in_one_form(heading)
    return any(matches_title(title, _phrases(check)) for title in (heading, _ORNAMENT.sub("", heading)))


def _says(passage: list[Sentence], check: Check) -> bool:
    return says("\n".join(sentence.lines for sentence in passage), check)


def says(wrapped: str, check: Check) -> bool:
    """A hyphen at the end of a line may or may not belong to the word, and Chinese is wrapped inside words."""
    lines = _in_one_form(wrapped)
    readings = {lines.replace("-\n", "-"), lines.replace("-\n", ""), _GAP_IN_CHINESE.sub("", lines)}
    return any(matches_passage(text, _phrases(check)) for text in readings)


def _phrases(check: Check) -> tuple[str, ...]:
    return tuple(map(_in_one_form, check.values))


def _in_one_form(text: str) -> str:
    """An accented letter, or a full-width comma, can be encoded in several ways."""
    return unicodedata.normalize("NFKC", text)


def _paragraphs(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    starts = [place for place, sentence in enumerate(sentences) if sentence.opens_paragraph]
    return (sentences[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False))


def _looks_like_title(sentence: Sentence) -> bool:
    return sentence.opens_paragraph and is_short_title(sentence.text)


def is_short_title(text: str) -> bool:
    is_short = len(text.split()) <= _TITLE_WORDS and not text.endswith((".", ",", ";", "!"))
    return is_short and text[:1].isalnum() and not text[:1].islower()


def _unread_part(case: Casefile, report: Report, check: Check) -> Doubt | None:
    """Why the report may say it, though the search did not find it."""
    if report.unread_pages:
        return Doubt(f"{counted(report.unread_pages, 'page')} of the report went unread.")
    language = foreign_language(case)
    if language and all(is_english_beside(phrase, language) for phrase in expanded(check.values)):
        return Doubt(f"{NOT_ENGLISH}, so it may say this in other words.")
    return None
