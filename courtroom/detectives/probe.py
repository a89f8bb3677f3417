"""A probe answers one question about a submission."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import wraps
from threading import RLock
from typing import Any, TypeVar, cast

from courtroom import text
from courtroom.records.exhibit import Exhibit
from courtroom.records.question import Ask
from courtroom.records.submission import Submission
from courtroom.records.verdict import Detective, Evidence, EvidenceClass, Hazard

T = TypeVar("T")

SURE = 0.95  # Read directly from the submission.
LIKELY = 0.85  # Rests on an inference that seldom fails.
GUESS = 0.65  # Anything that may well be wrong stays below 0.8.
MOST_NAMED = 4
EXCERPT_LINES = 8
EXCERPT_CHARACTERS = 1200
# A rationale that ends in one of these is worth asking a model about again.
UNANSWERED = "The model gave no usable answer."
UNSEEN = "The vision model gave no usable answer."


@dataclass
class Casefile:
    """A submission, and the analyses of it that probes share."""

    submission: Submission
    ask: Ask | None = None  # The bench's model, if it has one.
    look: Ask | None = None  # The vision model, if one was chosen.
    analyses: dict[object, Any] = field(default_factory=dict)
    locks: dict[object, RLock] = field(default_factory=dict)


def shared(analyse: Callable[[Casefile], T]) -> Callable[[Casefile], T]:
    """Run an analysis once for each casefile, whichever detective's thread asks first."""

    @wraps(analyse)
    def once(case: Casefile) -> T:
        if analyse not in case.analyses:
            with case.locks.setdefault(analyse, RLock()):
                if analyse not in case.analyses:
                    case.analyses[analyse] = analyse(case)
        return cast(T, case.analyses[analyse])

    return once


@dataclass(frozen=True)
class Excerpt:
    location: str = ""
    content: str = ""
    first_line: int | None = None


def code_excerpt(submission: Submission, path: str, line: int, last_line: int | None = None) -> Excerpt:
    """The source at a line (from 1), with one line before it."""
    first = max(1, line - 1)
    last = min(max(last_line or line, line + 1), first + EXCERPT_LINES - 1)
    return Excerpt(f"{path}:{line}", "\n".join(submission.texts[path].split("\n")[first - 1 : last]), first)


def listed(names: Iterable[str]) -> str:
    """As many as a rationale has room for."""
    return text.listed(names, MOST_NAMED)


def report_excerpt(page: int, passage: str) -> Excerpt:
    return Excerpt(f"report:{page}", passage)


@dataclass(frozen=True)
class Finding:
    found: bool | None
    rationale: str
    excerpt: Excerpt = Excerpt()
    confidence: float = SURE
    exhibit: Exhibit | None = None
    hazard: Hazard | None = None
    contradictions: int = 0


@dataclass(frozen=True)
class Probe:
    id: str
    goal: str
    remediation: str
    find: Callable[[Casefile], Finding]
    evidence_class: EvidenceClass = "CODE"
    detective: Detective = "repo_investigator"

    def evidence(self, finding: Finding) -> Evidence:
        return Evidence(
            evidence_id=self.id,
            goal=self.goal,
            found=finding.found,
            content=text.shorten(finding.excerpt.content, EXCERPT_CHARACTERS),
            location=finding.excerpt.location,
            first_line=finding.excerpt.first_line,
            rationale=finding.rationale,
            confidence=0 if finding.found is None else finding.confidence,
            evidence_class=self.evidence_class,
            detective=self.detective,
            remediation=self.remediation,
            hazard=finding.hazard,
            contradictions=finding.contradictions,
            exhibit=finding.exhibit,
        )


def probe(
    id: str,
    goal: str,
    remediation: str,
    evidence_class: EvidenceClass = "CODE",
    detective: Detective = "repo_investigator",
) -> Callable[[Callable[[Casefile], Finding]], Probe]:
    """Make a function a built-in fact. Its docstring says when the fact holds, and goes into docs/facts.md."""
    return lambda find: Probe(id, goal, remediation, find, evidence_class, detective)
