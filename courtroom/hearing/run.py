"""One hearing in progress: what each step of the graph does, and what it saves."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from hashlib import sha256
from threading import Event

from courtroom.analysis.casefile import Casefile
from courtroom.bench.protocol import Bench, JudicialTask
from courtroom.bench.running_order import RunningOrder
from courtroom.errors import CourtroomError, Stopped
from courtroom.intake.reading import read_submission
from courtroom.justice import corrected, deliberate
from courtroom.records.question import Answer, Ask
from courtroom.records.request import Access
from courtroom.records.rubric import Rubric
from courtroom.records.submission import Submission
from courtroom.records.verdict import JUDGES, Abstention, Evidence, Filing, JudicialOpinion, Usage, Verdict, Vote
from courtroom.store import Store
from courtroom.store.summaries import Findings, Stage

_REWRITTEN = (
    "That commit was graded before, and the history has been rewritten since. "
    "To grade what is there now, give --new-commits, or press Grade new commits."
)


@dataclass
class HearingRun:
    store: Store
    hearing_id: str
    rubric: Rubric
    bench: Bench
    access: Access = Access()
    stop: Event = field(default_factory=Event)
    progress: Callable[[Stage | Vote], None] = lambda _: None
    order: RunningOrder = field(default_factory=RunningOrder, init=False)
    _submission: Submission | None = field(default=None, init=False)
    _earlier_question_usage: Usage | None = field(default=None, init=False)

    # No cached_property: Python 3.11 gives all instances one lock, so one slow clone would hold up every hearing.
    @property
    def submission(self) -> Submission:
        """Read once and kept, so that a resumed hearing judges the same commit."""
        hearings = self.store.hearings
        submission = self._submission or hearings.submission(self.hearing_id)
        if submission is None:
            self.begin("reading")
            request = hearings.request(self.hearing_id)
            has_named_commit = bool(request.commit)
            pinned = self.store.hand_ins.pinned_commit(self.hearing_id)
            request = request.model_copy(update={"commit": pinned or request.commit})
            with_pictures = self.bench.look is not None
            try:
                submission = read_submission(request, self.access, self.stop, with_pictures)
            except CourtroomError as error:
                if pinned and not has_named_commit and pinned in str(error):
                    raise CourtroomError(f"{error} {_REWRITTEN}") from error
                raise
            hearings.save_submission(self.hearing_id, submission)
        self._submission = submission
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
        with self.order.turn_of(task, self.bench.concurrency):
            self.heed_stop()
            vote = self.vote_without_model(task) or self._vote_of_model(task)
            self.record(task, vote)
            self.progress(vote)
        return vote

    def _vote_of_model(self, task: JudicialTask) -> Vote:
        """It takes over the cost of any vote that it replaces."""
        vote = self.bench.hear(task)
        slot = (vote.criterion_id, vote.judge)
        spent = (one.usage for one in self.store.votes.of(self.hearing_id) if (one.criterion_id, one.judge) == slot)
        return vote.model_copy(update={"usage": sum(spent, vote.usage)})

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

    def with_model(self, case: Casefile) -> Casefile:
        context = self.bench.choice.context_tokens or case.context_tokens
        ask = self.remembering(self.bench.ask)
        return replace(case, ask=ask, context_tokens=context, calls_at_once=self.bench.concurrency)

    def remembering(self, ask: Ask | None) -> Ask | None:
        """A detective's questions are saved as opinions are."""
        if ask is None:
            return None
        model = self.bench.choice.model_dump_json(exclude={"note", "context_tokens"})

        def ask_once(
            instruction: str,
            material: str,
            schema: type[Answer],
            png: bytes | None = None,
            *,
            reply_tokens: int | None = None,
        ) -> Answer | None:
            asked = repr((model, instruction, material, schema.model_json_schema()))
            fingerprint = sha256(asked.encode() + (png or b"")).hexdigest()
            if recalled := self.store.votes.recall(self.hearing_id, fingerprint):
                answer: Answer | None = schema.model_validate_json(recalled.body)
            else:
                answer = ask(instruction, material, schema, png, reply_tokens=reply_tokens)
                self._amend_findings()
            if answer is not None:
                self.store.votes.remember(self.hearing_id, fingerprint, answer)
            return answer

        return ask_once

    def save_findings(self, evidence: Iterable[Evidence], notices: Iterable[str]) -> Findings:
        return self._amend_findings(
            evidence=tuple(sorted(evidence, key=lambda item: item.evidence_id)), notices=tuple(notices)
        )

    def _amend_findings(self, **fields: object) -> Findings:
        """And bring the questions' cost up to date, so that a hearing that stops among them keeps it."""
        with self.store.database.transaction():
            findings = self.store.hearings.findings(self.hearing_id) or Findings(evidence=())
            self._earlier_question_usage = self._earlier_question_usage or findings.question_usage
            fields["question_usage"] = self._earlier_question_usage + self.bench.question_usage
            findings = findings.model_copy(update=fields)
            self.store.hearings.save_findings(self.hearing_id, findings)
        return findings


def rule_on(store: Store, hearing_id: str, findings: Findings, votes: Sequence[Vote]) -> Verdict:
    """Gives the verdict, and saves it. In one transaction, so that it misses no correction made meanwhile."""
    with store.database.transaction():
        hearing = store.hearings.get(hearing_id)
        assert hearing.filing
        verdict = deliberate(
            filing=hearing.filing,
            bench=hearing.bench,
            rubric=store.hearings.rubric(hearing_id),
            evidence=findings.evidence,
            votes=votes,
            corrections=store.corrections.of(hearing_id),
            notices=findings.notices,
            question_usage=findings.question_usage,
            rendered_at=datetime.now(UTC),
        )
        store.hearings.save_verdict(hearing_id, verdict)
    return verdict


def judicial_tasks(rubric: Rubric, filing: Filing, evidence: Sequence[Evidence]) -> list[JudicialTask]:
    """A criterion's three judges are in a row, so that a model's prompt cache serves the second and third."""
    return [
        JudicialTask(judge, criterion, criterion.evidence_among(evidence), rubric.brief)
        for criterion in rubric.dimensions
        if not criterion.manual and not (criterion.needs_report and filing.report_problem)
        for judge in JUDGES
    ]


def _nothing_to_go_on(task: JudicialTask) -> str:
    """A model asked about nothing would still give a number."""
    if task.reading and task.reading.found is None and not any(item.corrected for item in task.evidences):
        return task.reading.rationale
    outcomes = task.criterion.outcomes(task.evidences)
    if outcomes and not task.reading and all(outcome.met is None for outcome in outcomes):
        return "None of this criterion's checks could be determined."
    return "" if task.evidences else "No passage of the submission bears on this criterion."
