"""Everything that was handed in, read once. Detectives are functions of this."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from courtroom.frozen import Frozen
from courtroom.record import Filing
from courtroom.report import Report


class Commit(Frozen):
    sha: str
    message: str
    at: datetime  # The author's date, which a student can set freely.
    merge: bool = False
    added_lines: dict[str, int] = Field(default_factory=dict)  # For each source file that it touches.


class Secret(Frozen):
    path: str
    line: int
    kind: str
    certain: bool  # False for what may be a test's or an example's key, which is masked and accuses nobody.


class JUnitCase(Frozen):
    """One result from a JUnit file that the instructor supplied."""

    name: str
    passed: bool | None  # None: skipped, or there is a gap.
    message: str = ""
    gap: Literal["this test", "rest of the run"] | None = None  # What has no result, though it was not skipped.


class Submission(Frozen):
    filing: Filing
    sizes: dict[str, int]  # Every file outside a committed environment, by its path from the root.
    texts: dict[str, str]  # Text files, with secrets masked. No lock file or large data.
    unread: dict[str, str] = Field(default_factory=dict)  # Source that is not in `texts`, and why.
    starter: frozenset[str] = frozenset()  # Files unchanged from the starter repository, which earn nothing.
    secrets: tuple[Secret, ...] = ()
    commits: tuple[Commit, ...] | None = None  # Oldest first. None without a history, as in a zip.
    report: Report | None = None
    test_results: tuple[JUnitCase, ...] | None = None
    notices: tuple[str, ...] = ()
