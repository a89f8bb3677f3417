"""A submission under study, the analyses of it that are shared, and passages quoted from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from threading import RLock
from typing import Any, TypeVar, cast

from courtroom.records.question import USUAL_CONTEXT, Ask
from courtroom.records.submission import Submission

T = TypeVar("T")
EXCERPT_LINES = 8


@dataclass
class Casefile:
    """A submission, and the analyses of it that probes share."""

    submission: Submission
    ask: Ask | None = None  # The bench's model, if it has one.
    look: Ask | None = None  # The vision model, if one was chosen.
    context_tokens: int = USUAL_CONTEXT  # What `ask` takes in one call, prompt and reply together.
    calls_at_once: int = 1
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


def report_excerpt(page: int, passage: str) -> Excerpt:
    return Excerpt(f"report:{page}", passage)
