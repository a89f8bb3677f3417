"""One hearing in progress: what each step of the graph does, and what it saves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256
from threading import Event

from courtroom.bench.protocol import Bench, JudicialTask
from courtroom.errors import Stopped
from courtroom.intake.reading import read_submission
from courtroom.justice import corrected, deliberate
from courtroom.question import Answer, Ask
from courtroom.record import JUDGES, Abstention, Audit, Evidence, Filing, JudicialOpinion, Usage, Vote
from courtroom.request import Access
from courtroom.rubric import Rubric
from courtroom.store import Store
from courtroom.store.records import Stage
from courtroom.submission import Submission


@dataclass(frozen=True)
class Sitting:
    store: Store
    hearing_id: str
    rubric: Rubric
    bench: Bench
    access: Access = Access()
    stop: Event = field(default_factory=Event)
    progress: Callable[[Stage | Vote], None] = lambda _: None

    @cached_property
    def submission(self) -> Submission:
        """Read once and kept, so that a resumed hearing judges the same commit."""
        hearings = self.store.hearings
        if kept := hearings.submission(self.hearing_id):
            return kept
        self.begin("reading")
        submission = read_submission(hearings.request(self.hearing_id), self.access, self.stop)
        hearings.save_submission(self.hearing_id, submission)
        return submission

    def begin(self, stage: Stage) -> None:
        self.store.hearings.enter_stage(self.hearing_id, stage)
        self.progress(stage)

    def heed_stop(self) -> None:
        if self.stop.is_set():
            raise Stopped

    def tasks(self, filing: Filing, evidence: Sequence[Evidence]) -> list[JudicialTask]:
        return judicial_tasks(self.rubric, filing, corrected(evidence, self.store.corrections.of(self.hearing_id)))

    def vote(self, task: JudicialTask) -> Vote:
        """The judge's vote, saved before it is returned. The model is not asked what it has already answered."""
        self.heed_stop()
        vote = self.vote_without_model(task) or self.bench.hear(task)
        self.record(task, vote)
        self.progress(vote)
        return vote

    def vote_without_model(self, task: JudicialTask) -> Vote | None:
        fingerprint = self.bench.fingerprint(task)
        if fingerprint is None:
            return self.bench.hear(task)
        if cause := _nothing_to_go_on(task):
            return Abstention(judge=task.persona, criterion_id=task.criterion.id, cause=cause)
        if recalled := self.store.votes.recall(self.hearing_id, fingerprint):
            opinion = JudicialOpinion.model_validate_json(recalled.body)
            return opinion if recalled.paid_here else opinion.model_copy(update={"usage": Usage()})
        return None

    def record(self, task: JudicialTask, vote: Vote) -> None:
        fingerprint = self.bench.fingerprint(task)
        with self.store.database.transaction():
            self.store.votes.cast(self.hearing_id, vote, fingerprint)
            if fingerprint and isinstance(vote, JudicialOpinion):
                self.store.votes.remember(self.hearing_id, fingerprint, vote)

    def remembering(self, ask: Ask | None) -> Ask | None:
        """A detective's questions are saved as opinions are."""
        if ask is None:
            return None
        model = self.bench.choice.model_dump_json(exclude={"note"})

        def ask_once(instruction: str, material: str, schema: type[Answer], png: bytes | None = None) -> Answer | None:
            asked = repr((model, instruction, material, schema.model_json_schema()))
            fingerprint = sha256(asked.encode() + (png or b"")).hexdigest()
            recalled = self.store.votes.recall(self.hearing_id, fingerprint)
            answer = schema.model_validate_json(recalled.body) if recalled else ask(instruction, material, schema, png)
            if answer is not None:
                self.store.votes.remember(self.hearing_id, fingerprint, answer)
            return answer

        return ask_once


def render_verdict(store: Store, hearing_id: str) -> Audit:
    """The verdict on all that is saved. In one transaction, so that it misses no correction made meanwhile."""
    with store.database.transaction():
        hearing, findings = store.hearings.get(hearing_id), store.hearings.findings(hearing_id)
        assert hearing.filing and findings
        audit = deliberate(
            filing=hearing.filing,
            bench=hearing.bench,
            rubric=store.hearings.rubric(hearing_id),
            evidence=findings.evidence,
            votes=store.votes.of(hearing_id),
            corrections=store.corrections.of(hearing_id),
            notices=findings.notices,
            question_usage=findings.question_usage,
            rendered_at=datetime.now(UTC),
        )
        store.hearings.save_audit(hearing_id, audit)
    return audit


def judicial_tasks(rubric: Rubric, filing: Filing, evidence: Sequence[Evidence]) -> list[JudicialTask]:
    """A criterion's three judges are in a row, so that a model's prompt cache serves the second and third."""
    return [
        JudicialTask(judge, criterion, criterion.evidence_among(evidence))
        for criterion in rubric.dimensions
        if not criterion.manual and not (criterion.needs_report and filing.report_problem)
        for judge in JUDGES
    ]


def _nothing_to_go_on(task: JudicialTask) -> str:
    """A model asked about nothing would still give a number."""
    outcomes = task.criterion.outcomes(task.evidences)
    if outcomes and all(outcome.met is None for outcome in outcomes):
        return "None of this criterion's checks could be determined."
    return "" if task.evidences else "No passage of the submission bears on this criterion."
