"""The instructor's starter repository, whose files and commits are not the student's work."""

from dataclasses import dataclass, field
from functools import lru_cache
from threading import Event

from courtroom.errors import CourtroomError
from courtroom.intake.checkout import open_checkout
from courtroom.intake.report.recognise import Handouts
from courtroom.intake.report_source import handouts_in
from courtroom.intake.texts import read_texts, without_environments
from courtroom.records.request import Access, Request
from courtroom.records.submission import Commit
from courtroom.text import without_badges


@dataclass(frozen=True)
class Starter:
    texts: dict[str, str] = field(default_factory=dict)
    commits: frozenset[str] = frozenset()  # Their hashes, and their trees'.
    handouts: Handouts = field(default_factory=Handouts)
    sizes: dict[str, int] = field(default_factory=dict)
    submodules: tuple[str, ...] = ()

    def unchanged_among(self, texts: dict[str, str]) -> frozenset[str]:
        """The paths of the starter's files, wherever the student has moved them. A badge changes nothing."""
        given = {without_badges(text).strip() for text in self.texts.values()} - {""}
        if not given:
            return frozenset()
        return frozenset(path for path, text in texts.items() if without_badges(text).strip() in given)

    def holds(self, commit: Commit) -> bool:
        """Also a copy of one of its commits, as a repository that was made from a template begins with."""
        return commit.sha in self.commits or commit.tree in self.commits


@lru_cache(maxsize=2)  # A class run, which has one stop event, reads its starter once.
def read_starter(repo: str, access: Access, stop: Event) -> Starter:
    try:
        with open_checkout(Request(repo=repo), access, stop) as checkout:
            tree = without_environments(checkout.tree.under(checkout.folder))
            texts, _ = read_texts(tree)
            handouts = handouts_in(tree)
            commits = checkout.read_history() or ()
    except CourtroomError as error:
        raise CourtroomError(f"The starter repository {error}") from error
    hashes = frozenset(name for commit in commits for name in (commit.sha, commit.tree))
    return Starter(texts, hashes, handouts, tree.sizes, tree.submodules)
