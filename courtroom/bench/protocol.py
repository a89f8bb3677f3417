"""What the graph needs of a bench."""

from dataclasses import dataclass
from typing import Protocol

from courtroom.records.question import Ask
from courtroom.records.rubric import Dimension
from courtroom.records.verdict import BenchChoice, Evidence, Judge, Usage, Vote


@dataclass(frozen=True, eq=False)  # Each is its own key.
class JudicialTask:
    persona: Judge
    criterion: Dimension
    evidences: tuple[Evidence, ...]
    brief: str = ""  # The assignment, as context.

    @property
    def reading(self) -> Evidence | None:
        """The model detective's summary, if it read the work for this criterion."""
        return next((item for item in self.evidences if item.evidence_id == self.criterion.reading_id(0)), None)

    @property
    def is_groundless(self) -> bool:
        """The work was read, and neither that nor any check found something that could earn a level."""
        is_met = any(outcome.met for outcome in self.criterion.outcomes(self.evidences))
        return self.reading is not None and not is_met and not any(item.found for item in self.evidences)

    @property
    def security_flaws(self) -> list[Evidence]:
        return [item for item in self.evidences if item.evidence_class == "SAFE_TOOLING" and item.found]


class Bench(Protocol):
    @property
    def choice(self) -> BenchChoice: ...

    @property
    def concurrency(self) -> int:
        """How many opinions to ask for at once."""

    @property
    def ask(self) -> Ask | None:
        """The model, for a detective's questions."""

    @property
    def look(self) -> Ask | None:
        """The vision model, if one was chosen."""

    @property
    def question_usage(self) -> Usage:
        """What `ask` and `look` have cost so far."""

    def fingerprint(self, task: JudicialTask) -> str | None:
        """A hash of model, settings and prompt, under which the opinion is saved. None if asking is free."""

    def hear(self, task: JudicialTask) -> Vote:
        """Raises `BenchUnavailable` when the server is plainly down. Any other failure is an abstention."""
