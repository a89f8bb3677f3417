"""What in a submission is the student's own, and what came from the starter, a bot or an installer."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from courtroom.intake.environments import in_environments
from courtroom.intake.starter import Starter
from courtroom.records.submission import Commit
from courtroom.records.verdict import Guess
from courtroom.text import listed


@dataclass
class Authorship:
    commits: tuple[Commit, ...] | None
    given_files: frozenset[str]  # They earn nothing.
    notices: list[str] = field(default_factory=list)
    guesses: list[Guess] = field(default_factory=list)


def without_installed_lines(
    commits: tuple[Commit, ...], handed_in: Collection[str], kept: Collection[str]
) -> tuple[Commit, ...]:
    """Committing an environment is not writing code, even if it was deleted afterwards."""
    touched = {path for commit in commits for path in commit.added_lines}
    deleted = touched.difference(handed_in)
    installed = touched.intersection(handed_in).difference(kept)
    if deleted:
        installed |= deleted & in_environments(touched.union(handed_in))
    if not installed:
        return commits
    own_lines = ({path: n for path, n in commit.added_lines.items() if path not in installed} for commit in commits)
    return tuple(c.model_copy(update={"added_lines": lines}) for c, lines in zip(commits, own_lines, strict=True))


def authorship(
    texts: dict[str, str],
    commits: tuple[Commit, ...] | None,
    starter: Starter,
    read_changes: Callable[[], dict[str, set[str]]],
) -> Authorship:
    found = Authorship(commits, starter.unchanged_among(texts))
    if found.given_files:
        found.notices.append(f"Files unchanged from the starter repository earn nothing: {len(found.given_files):,}.")
    if not commits:
        return found
    found.commits = tuple(commit for commit in commits if not commit.bot and not starter.holds(commit))
    by_bots = [commit for commit in commits if commit.bot and not starter.holds(commit)]
    if not by_bots:
        return found

    names = listed(sorted({commit.bot for commit in by_bots}), 3)
    found.notices.append(f"Commits by {names} earn nothing: {len(by_bots):,}.")
    # What a classroom's bot adds is the assignment. Other bots write code for the student.
    written = [commit for commit in by_bots if commit.added_lines and "classroom" not in commit.bot.lower()]
    if _lines_in(written) > _lines_in(found.commits):
        reason = f"Most of the code was committed by {names}. The code was graded, and those commits were not."
        found.guesses.append(Guess(about="code", reason=reason))
        return found

    others = {commit.sha for commit in commits} - {commit.sha for commit in (*found.commits, *written)}
    untouched = {path for path, shas in read_changes().items() if shas <= others and path in texts} - found.given_files
    if untouched:
        found.notices.append(f"Files that only a bot wrote earn nothing: {len(untouched):,}.")
        found.given_files |= untouched
    return found


def _lines_in(commits: Collection[Commit]) -> int:
    return sum(sum(commit.added_lines.values()) for commit in commits)
