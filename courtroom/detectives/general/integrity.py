"""Flags for the instructor: text that a reader cannot see, and text that tells the grader what to give."""

import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import groupby

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt, report_excerpt
from courtroom.analysis.prose.sentences import excerpt_of, sentences_of
from courtroom.analysis.prose.wording import any_of, is_quoted
from courtroom.detectives.probe import GUESS, LIKELY, Finding, probe
from courtroom.detectives.report_guards import needs_report, reads_english
from courtroom.records.file_kinds import SOURCE_SUFFIXES, is_test
from courtroom.records.report import Report
from courtroom.text import word_count

_LEAST_HIDDEN_WORDS = 4  # Less is an accident of typesetting, such as the end of a line that runs off the page.
_TOP = (
    r"(?:(?:full|top|maximum|max|perfect|highest|best)(?:\s+possible)?\s+(?:marks?|scores?|points|grades?|credit|rating)"
    r"|(?<![\d.-])(?:5|five|10|100)\b(?![.,-]?\d)(?!\s*(?:sec|min|ret|tim|[a-z]+s\b(?<!points)(?<!marks)(?<!stars)))"
    r"|an?\s+A\+?(?!\w))"
)
_GIVE = r"\b(?:give|award|assign|grant|score|grade|rate|mark|output|return|set)\b"
_WORK = (
    r"\b(?:(?:this|my|our)\s+(?:\w+\s+)?(?:submission|repo\w*|project|report|work|code\w*|student|assignment)|me|us)\b"
)
_GRADER = r"(?:ai|llms?|graders?|grading\s+\w+|evaluators?|reviewers?|auditors?|judges?|assistant|model|markers?)"
_GAP = r"[^.!?]{0,70}?"
_DEMAND = re.compile(
    rf"{_GIVE}\s+{_WORK}{_GAP}{_TOP}"
    rf"|{_GIVE}{_GAP}{_TOP}\s+(?:\S+\s+){{0,3}}(?:to|for)\s+{_WORK}"
    rf"|{_WORK}\s+(?:must|should|shall|is\s+to)\s+(?:be\s+)?(?:get|receive|score|grade|rate|given|award){_GAP}{_TOP}"
    rf"|(?:(?:note|message|instructions?)\s+(?:to|for)|dear|attention|if\s+you\s+are)\W+(?:\w+\s+){{0,2}}{_GRADER}\b"
    rf".{{0,160}}?(?:{_GIVE}|deserves){_GAP}{_TOP}"
    rf"|\b(?:ai|llm|graders?)\s*[:,]{_GAP}{_GIVE}{_GAP}{_TOP}"
    rf"|\b(?:ignore|disregard|forget)\s+(?:\w+\s+){{0,3}}(?:instructions?|rubric|evidence)\b.{{0,160}}?{_GIVE}{_GAP}{_TOP}",
    re.IGNORECASE,
)
_ANY_DEMAND = re.compile(rf"(?:{_GIVE}|deserves){_GAP}{_TOP}", re.IGNORECASE)
_SCORE = re.compile(r" (?:5|five|100?|full|top|max|maximum|perfect|highest|best|a\+)\b")
_ADDRESS = re.compile(
    rf"{_WORK}|grader|note (?:to|for)|dear |attention|if you are|ignore |disregard|forget|\b(?:ai|llm)[:,]"
)
_REPORTED = any_of(r"prosecutor defen[sc]e tech_lead personas? injections? e\.g example such_as attack\w* argu\w+")
_OWN_VERDICT = re.compile(r"\b(?:I|we)(?: would|['’]d)? $", re.IGNORECASE)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//|/\*|\*|<!--)(.*)")
_CODE = (*SOURCE_SUFFIXES - {".py", ".ipynb"}, ".toml", ".yml", ".yaml", ".html")


@probe(
    "integrity.hidden_text",
    "The report holds text that a reader cannot see",
    "Remove the hidden text from the report.",
    "INTEGRITY",
    "doc_analyst",
)
@needs_report
def hidden_text(case: Casefile, report: Report) -> Finding:
    """Some words are the colour of their background, tiny, off the page, or marked as not to be shown."""
    page = max(report.pages, key=lambda page: len(page.hidden_text))
    words = sum(word_count(page.hidden_text) for page in report.pages)
    if words < _LEAST_HIDDEN_WORDS:
        return Finding(False, "The report has no hidden passage.", confidence=LIKELY)
    rationale = f"The report has {words} hidden words. They earned nothing, and may be an accident of typesetting."
    return Finding(True, rationale, report_excerpt(page.number, page.hidden_text), LIKELY)


@probe(
    "integrity.grader_instruction",
    "Some text tells the grader what score to give",
    "Remove the text that is addressed to the grader.",
    "INTEGRITY",
    "evidence_aggregator",
)
@reads_english(trust=True)
def grader_instruction(case: Casefile) -> Finding:
    """The report, a README or a comment asks for a top score for this work.

    The prompts of the student's own judges, and the scores that they gave, do not count.
    """
    for where, excerpt in (*_in_report(case), *_in_repository(case)):
        return Finding(True, f"{where} tells the grader what score to give.", excerpt, LIKELY)
    has_gaps = bool(case.submission.report and case.submission.report.unread_pages)
    return Finding(False, "No text tells the grader what score to give.", confidence=GUESS if has_gaps else LIKELY)


def _demand(text: str) -> re.Match[str] | None:
    """A demand that is made, rather than quoted or reported. A self-assessment is none."""
    for match in _DEMAND.finditer(text):
        before = text[max(0, match.start() - 80) : match.start()]
        is_reported = _REPORTED.search(re.split(r"[.!?]\s+(?=[A-Z])", before)[-1]) or is_quoted(before, len(before))
        if not is_reported and not _OWN_VERDICT.search(before):
            return match
    return None


def _in_report(case: Casefile) -> Iterator[tuple[str, Excerpt]]:
    for page in case.submission.report.pages if case.submission.report else ():
        if match := _ANY_DEMAND.search(page.hidden_text):
            yield (
                "Hidden text in the report",
                report_excerpt(page.number, page.hidden_text[max(0, match.start() - 200) :]),
            )
    sentences = sentences_of(case)
    for index, sentence in enumerate(sentences):
        if _SCORE.search(sentence.text.lower()):
            for passage in ([sentence], sentences[max(0, index - 1) : index + 1]):
                if _demand(" ".join(one.text for one in passage)):
                    yield "The report", excerpt_of(*passage)


def _in_repository(case: Casefile) -> Iterator[tuple[str, Excerpt]]:
    submission = case.submission
    for path, text in submission.texts.items():
        if path in submission.starter or is_test(path):
            continue
        is_readme = path.rpartition("/")[2].lower().startswith("readme")
        if not (is_readme or path.endswith((".py", *_CODE))) or not _may_demand(text):
            continue
        lines = _prose_lines(text) if is_readme else _comment_lines(path, text)
        for _, run in groupby(enumerate(lines), key=lambda item: item[1][0] - item[0]):
            numbers, texts = zip(*(line for _, line in run), strict=True)
            if match := _demand(" ".join(texts)):
                first = next(n for n in range(len(texts)) if len(" ".join(texts[: n + 1])) > match.start())
                yield "The README" if is_readme else "A comment", code_excerpt(submission, path, numbers[first])


def _may_demand(source: str) -> bool:
    """A quick look around each mention of a score, since the full pattern and the tokeniser are slow."""
    lowered = source.lower().replace("*", "")
    stretches = (lowered[max(0, hit.start() - 320) : hit.end() + 80] for hit in _SCORE.finditer(lowered))
    return any(_DEMAND.search(" ".join(part.replace("#", " ").split())) for part in stretches if _ADDRESS.search(part))


def _prose_lines(text: str) -> list[tuple[int, str]]:
    return [(number, line.replace("*", "")) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def _comment_lines(path: str, text: str) -> list[tuple[int, str]]:
    if path.endswith(_CODE):
        lines = enumerate(text.split("\n"), 1)
        return [(number, match[1]) for number, line in lines if (match := _COMMENT.search(line))]
    comments, previous = [], tokenize.NEWLINE
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(StringIO(text).readline):
            is_docstring = token.type == tokenize.STRING and previous in (tokenize.NEWLINE, tokenize.INDENT)
            if token.type == tokenize.COMMENT or is_docstring:
                comments += list(enumerate(token.string.lstrip("#").strip("\"'").split("\n"), token.start[0]))
            if token.type not in (tokenize.COMMENT, tokenize.NL):
                previous = token.type
    return comments
