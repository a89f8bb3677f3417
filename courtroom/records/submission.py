"""Everything that was handed in, read once. Detectives are functions of this."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from courtroom.records.frozen import Frozen
from courtroom.records.report import Report
from courtroom.records.verdict import Filing


class Commit(Frozen):
    sha: str
    message: str
    at: datetime  # The author's date, which a student can set freely.
    merge: bool = False
    added_lines: dict[str, int] = Field(default_factory=dict)  # For each source file that it touches.
    author: str = ""
    tree: str = ""  # Commits with the same files have the same tree.
    bot: str = ""  # The author's name, if that is a bot. Intake leaves such commits out of a submission.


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
    pictures: dict[str, bytes] = Field(default_factory=dict, repr=False)  # Kept only for a vision model.
    starter: frozenset[str] = frozenset()  # Files as the starter repository or a bot left them, which earn nothing.
    unseen: str = ""  # Why most of the code is probably not among these files. What they lack is then not absent.
    secrets: tuple[Secret, ...] = ()
    commits: tuple[Commit, ...] | None = None  # Oldest first. None without a history, as in a zip.
    report: Report | None = None
    test_results: tuple[JUnitCase, ...] | None = None
    notices: tuple[str, ...] = ()
