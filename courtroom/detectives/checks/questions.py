"""`question`: a model's yes or no, which stands only on a quotation that code finds in the submission."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from pydantic import Field

from courtroom.analysis.casefile import Casefile, Excerpt, code_excerpt
from courtroom.analysis.languages.tokens import code_only
from courtroom.detectives.checks.globs import is_in_scope
from courtroom.detectives.passages import relevant_excerpts
from courtroom.detectives.probe import GUESS, UNANSWERED, Finding
from courtroom.records.file_kinds import is_source
from courtroom.records.frozen import Frozen
from courtroom.records.locations import parse_location
from courtroom.records.notebook import notebook_cells
from courtroom.records.rubric import Check

PASSAGES_SHOWN = 6
SHORTEST_QUOTATION = 8  # Characters. A shorter one would be found in any submission.
_OPENING = 700
_ABOUT_WORDING = re.compile(r"comment|docstring|document|message|prompt|string|quer(y|ies)|sql", re.IGNORECASE)
_INSTRUCTION = (
    "Question about the passages above: {question}\n"
    "In `quotation`, copy exactly the one line or sentence that best supports your answer. In `answer`, say yes or no."
)


class Reply(Frozen):
    quotation: str = Field(max_length=400)
    answer: Literal["yes", "no"]


class _Text(NamedTuple):
    location: str
    text: str
    code_of: str = ""  # The file, if this is source code.


def answer(case: Casefile, check: Check, in_report: bool) -> Finding:
    if case.ask is None:
        return Finding(None, "This question needs a model, and the rule bench has none.")
    question = " Or: ".join(check.values) or check.goal
    texts = list(_report_texts(case) if in_report else _repository_texts(case, check))
    if not texts:
        return Finding(None, "There is nothing readable to ask the model about.")
    material = _material(case, check, question, in_report, texts)
    reply = case.ask(_INSTRUCTION.format(question=question), material, Reply)
    if reply is None:
        return Finding(None, UNANSWERED)
    excerpt = _find(case, reply.quotation, texts, comments_count=bool(_ABOUT_WORDING.search(question)))
    if excerpt is None:
        where = "report" if in_report else "submission, outside comments and strings"
        return Finding(None, f"The model answered {reply.answer}, but its quotation is not in the {where}.")
    rationale = f"The model answered {reply.answer}, and its quotation was found in the submission."
    return Finding(reply.answer == "yes", rationale, excerpt, GUESS)


def _report_texts(case: Casefile) -> Iterator[_Text]:
    pages = case.submission.report.pages if case.submission.report else ()
    return (_Text(f"report:{page.number}", page.text) for page in pages if page.text.strip())


def _repository_texts(case: Casefile, check: Check) -> Iterator[_Text]:
    for path, text in case.submission.texts.items():
        if path in case.submission.starter or not is_in_scope(path, check.path_globs) or not text.strip():
            continue
        if path.endswith(".ipynb"):
            for cell in notebook_cells(text) or ():
                yield _Text(f"{path}:cell {cell.number}", cell.source, path if cell.kind == "code" else "")
        else:
            yield _Text(path, text, path if is_source(path) else "")


def _material(case: Casefile, check: Check, question: str, in_report: bool, texts: list[_Text]) -> str:
    """The passages that share most words with the question, or else how each text opens."""
    ranked = relevant_excerpts(case, f"{question} {check.goal}", in_report, count=10_000)
    shown = [one for one in ranked if is_in_scope(parse_location(one.location).path, check.path_globs)]
    shown = shown or [Excerpt(one.location, one.text[:_OPENING]) for one in texts]
    return "\n\n".join(f"[{one.location}]\n{one.content}" for one in islice(shown, PASSAGES_SHOWN))


def _find(case: Casefile, quotation: str, texts: list[_Text], comments_count: bool) -> Excerpt | None:
    """Only spacing may differ."""
    words = quotation.strip().strip("`“”").split()
    if len("".join(words)) < SHORTEST_QUOTATION:
        return None
    pattern = re.compile(r"\s+".join(map(re.escape, words)))
    for one in texts:
        matches = list(pattern.finditer(one.text))
        counted = code_only(one.code_of, one.text) if matches and one.code_of and not comments_count else one.text
        for match in matches:
            if not re.search(r"\w", counted[match.start() : match.end()]):
                continue
            if one.location not in case.submission.texts:
                return Excerpt(one.location, match[0])
            line = one.text.count("\n", 0, match.start()) + 1
            return code_excerpt(case.submission, one.location, line, line + match[0].count("\n"))
    return None
