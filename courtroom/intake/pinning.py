"""Which commit of a repository is graded."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from courtroom.errors import NOTHING_IN_TIME, CourtroomError
from courtroom.intake.deadline import as_of, left_out_in_time
from courtroom.intake.repository import Repository
from courtroom.records.request import Request
from courtroom.records.verdict import Guess
from courtroom.text import counted

_WHOLE_HASH = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}", re.IGNORECASE)


@dataclass
class Pin:
    commit: str
    path: str  # What the link names inside the repository.
    ref: str  # The branch, tag or commit that was asked for, if one was.
    is_deliberate: bool  # False where the default branch was taken, also from the address bar.
    latest: str = ""  # Where the branch is now, if a deadline was applied to it.
    committed_at: datetime | None = None  # Of the commit that the deadline chose.
    notices: list[str] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)


def pin(repository: Repository, tail: tuple[str, ...], request: Request, fetch: Callable[[str], None]) -> Pin:
    """A commit or a tag means itself. A branch, or no name at all, means what it held at the deadline."""
    asked = (request.commit or "").strip()
    named = asked or (tail[0] if tail else "")
    is_loose = bool(_WHOLE_HASH.fullmatch(named)) and not repository.resolve(named)
    if is_loose:
        with suppress(CourtroomError):  # A force-push leaves a commit on no branch, and its host may still have it.
            fetch(named)
    chosen = _choose(repository, tail, asked, request.deadline)
    if is_loose and named in tail:  # A host also serves the commits of every fork under this link.
        reason = "The link names a commit that is on no branch of this repository. It may be from another fork."
        chosen.guesses.append(Guess(about="code", reason=reason))
    return chosen


def _choose(repository: Repository, tail: tuple[str, ...], asked: str, deadline: datetime | None) -> Pin:
    if not asked:
        return _as_linked(repository, tail, deadline)
    commit = repository.commit_named(asked)
    if _WHOLE_HASH.fullmatch(asked):
        # A class pins the commit that it first chose. What was in doubt about that choice still is.
        with suppress(CourtroomError):
            if (linked := _as_linked(repository, tail, deadline)).commit == commit:
                return linked
    chosen = Pin(commit, _path_in(repository, commit, tail), asked, is_deliberate=True)
    return _with_deadline(repository, chosen, deadline, is_instructors=True)


def _as_linked(repository: Repository, tail: tuple[str, ...], deadline: datetime | None) -> Pin:
    ref, commit, path = repository.split_ref(tail) if tail else ("", repository.head(), "")
    chosen = Pin(commit, path, ref, is_deliberate=bool(ref) and ref != repository.default_branch())
    return _with_deadline(repository, chosen, deadline, is_instructors=False)


def _with_deadline(repository: Repository, chosen: Pin, deadline: datetime | None, is_instructors: bool) -> Pin:
    if deadline and chosen.ref and not repository.is_branch(chosen.ref):
        _say_if_late(repository, chosen, deadline, is_instructors)
    elif deadline:
        _go_back_to(repository, chosen, deadline)
    return chosen


def _path_in(repository: Repository, commit: str, tail: tuple[str, ...]) -> str:
    """The link's path, even if the link's branch has since been deleted."""
    if not tail:
        return ""
    with suppress(CourtroomError):
        return repository.split_ref(tail)[2]
    endings = ("/".join(tail[start:]) for start in range(1, len(tail)))
    return next((path for path in endings if repository.holds(commit, path)), "")


def _say_if_late(repository: Repository, chosen: Pin, deadline: datetime, is_instructors: bool) -> None:
    if repository.ancestry(chosen.commit, most=1)[chosen.commit].committed <= deadline.timestamp():
        chosen.notices.append("This commit is dated before the deadline. Commit dates can be backdated.")
    elif is_instructors:
        chosen.notices.append("This commit is dated after the deadline. It was graded because it was named.")
    else:
        reason = "The link names a commit that is dated after the deadline, and that commit was graded."
        chosen.guesses.append(Guess(about="code", reason=reason))


def _go_back_to(repository: Repository, chosen: Pin, deadline: datetime) -> None:
    latest = chosen.latest = chosen.commit
    in_time = as_of(repository, latest, deadline, chosen.ref)
    if in_time is None:
        raise CourtroomError(f"{NOTHING_IN_TIME}, {deadline:%Y-%m-%d %H:%M %Z}".rstrip())
    chosen.commit = in_time
    chosen.committed_at = datetime.fromtimestamp(repository.ancestry(in_time, most=1)[in_time].committed, UTC)
    later = "Later commits were left out. " if in_time != latest else ""
    chosen.notices.append(f"This is the last commit dated before the deadline. {later}Commit dates can be backdated.")
    if later and (missed := left_out_in_time(repository, in_time, latest, deadline, chosen.path)):
        reason = (
            f"Code written before the deadline was merged or rebased after it, and was not graded: "
            f"{counted(len(missed), 'commit')}, up to {missed[0][:7]}. Name a commit to grade that one."
        )
        chosen.guesses.append(Guess(about="code", reason=reason))
