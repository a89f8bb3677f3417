"""All that a page shows of one hearing, finished or not."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from courtroom.hearing.run import judicial_tasks
from courtroom.justice import corrected
from courtroom.justice.inputs import inputs_of
from courtroom.justice.synthesis import synthesise
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import JUDGES, CriterionResult, Evidence, Filing, Judge, Verdict, Vote
from courtroom.store import Store
from courtroom.store.summaries import Hearing
from courtroom.ui.shell import background


@dataclass(frozen=True, eq=False)
class HearingView:
    """A decided hearing gives the same object until something changes, so it serves as a cache key."""

    store: Store
    hearing: Hearing
    running: bool
    rubric: Rubric
    verdict: Verdict | None
    evidence: tuple[Evidence, ...]  # With the instructor's corrections. Empty until the detectives are done.
    votes: tuple[Vote, ...]
    version: str | None  # Changes with the verdict.

    @property
    def id(self) -> str:
        return self.hearing.id

    @property
    def filing(self) -> Filing:
        return self.hearing.filing or Filing(repo=self.hearing.request.repo, commit=None)

    @cached_property
    def names(self) -> dict[str, str]:
        """Each criterion's name, by its id."""
        return {criterion.id: criterion.name for criterion in self.rubric.dimensions}

    @cached_property
    def slots(self) -> frozenset[tuple[str, Judge]]:
        """The votes that this hearing calls for."""
        return frozenset((task.criterion.id, task.persona) for task in judicial_tasks(self.rubric, self.filing, ()))

    @cached_property
    def heard(self) -> dict[str, CriterionResult]:
        """Each criterion's result. Before the ruling, what the court makes of those whose three votes are in."""
        if self.verdict:
            return {result.criterion_id: result for result in self.verdict.criteria}
        return {
            criterion.id: synthesise(inputs_of(criterion, self.filing, self.evidence, self.votes, self.hearing.bench))
            for criterion in self.rubric.dimensions
            if all(self.vote(criterion.id, judge) for judge in JUDGES)
        }

    @cached_property
    def dissents(self) -> dict[str, str]:
        return {key: result.dissent_summary for key, result in self.heard.items() if result.dissent_summary}

    def vote(self, criterion_id: str, judge: Judge) -> Vote | None:
        return next((vote for vote in self.votes if (vote.criterion_id, vote.judge) == (criterion_id, judge)), None)

    def result(self, criterion_id: str) -> CriterionResult | None:
        results = self.verdict.criteria if self.verdict else ()
        return next((result for result in results if result.criterion_id == criterion_id), None)


def load_view(store: Store, hearing_id: str) -> HearingView:
    # Asked first: a job that ends between these lines must not leave an unfinished hearing that nobody runs.
    running_here = background.is_running(hearing_id)
    hearing = store.hearings.get(hearing_id)
    version = store.parts.digest(hearing_id, "audit")
    running = running_here or hearing.status == "running"
    if version:
        return _decided(store, hearing, running, version)
    found = _findings(store, hearing_id, store.parts.digest(hearing_id, "findings"))
    evidence, votes = corrected(found, store.corrections.of(hearing_id)), tuple(store.votes.of(hearing_id))
    return HearingView(store, hearing, running, _rubric(store, hearing_id), None, evidence, votes, None)


def awaits_review(result: CriterionResult) -> bool:
    return result.re_evaluation_required and not result.reviewed


@lru_cache(maxsize=32)
def _decided(store: Store, hearing: Hearing, running: bool, version: str) -> HearingView:
    verdict = store.hearings.verdict(hearing.id)
    assert verdict is not None
    votes: tuple[Vote, ...] = (*verdict.opinions, *verdict.abstentions)
    return HearingView(store, hearing, running, _rubric(store, hearing.id), verdict, verdict.evidence, votes, version)


@lru_cache(maxsize=8)
def _findings(store: Store, hearing_id: str, digest: str | None) -> tuple[Evidence, ...]:
    findings = store.hearings.findings(hearing_id)
    return findings.evidence if findings else ()


@lru_cache(maxsize=32)
def _rubric(store: Store, hearing_id: str) -> Rubric:
    return store.hearings.rubric(hearing_id)
