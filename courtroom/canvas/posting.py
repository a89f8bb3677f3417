"""Posting a plan. Each step is noted before it is taken, so a post can be repeated or cut off at any point."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from time import monotonic, sleep
from typing import Any

from courtroom.canvas.address import Address
from courtroom.canvas.client import Canvas, Refused
from courtroom.canvas.ledger import Ledger, Ours, Sending, read_ledger, write_ledger
from courtroom.canvas.plan import Change, Choices, Plan, as_grade, held, make_plan
from courtroom.canvas.replies import Job
from courtroom.canvas.rubric_scores import assessment
from courtroom.errors import CourtroomError
from courtroom.export.class_record import ClassRecord
from courtroom.export.names import words_digest

POLL_SECONDS = 1.0
PATIENCE_SECONDS = 600.0
UNANSWERED_FOR = timedelta(minutes=5)  # Canvas may still carry out a request whose answer never reached us.


@dataclass(frozen=True)
class Outcome:
    posted: list[str]
    problems: list[str]


@dataclass
class Poster:
    canvas: Canvas
    record: ClassRecord
    address: Address
    say: Callable[[str], object] = lambda _: None

    def preview(self, choices: Choices) -> Plan:
        """First waits for a post that was cut off, whose comments would otherwise be sent again."""
        ledger = read_ledger(self.record.store, self.record.docket.id, self.address)
        if sending := ledger.sending:
            if sending.job:
                self.say("Waiting for Canvas to finish an earlier post...")
                self._await(sending.job, may_be_forgotten=datetime.now(UTC) - sending.since > UNANSWERED_FOR)
            elif datetime.now(UTC) - sending.since < UNANSWERED_FOR:
                raise CourtroomError("Canvas may still be working on an earlier post. Try again in five minutes.")
            ledger = self._note(ledger, sending=None)
        return make_plan(self.canvas, self.record.reloaded(), ledger, choices)

    def post(self, seen: Plan) -> Outcome:
        """Only what was seen is sent, and only if neither Canvas nor the class has changed it since."""
        plan = self.preview(seen.choices)
        if unseen := [change.student for change in plan.due if change not in seen.due]:
            raise CourtroomError(f"Nothing was posted. Since the preview, this changed for: {'; '.join(unseen)}.")
        overtaken = {change.user for change in seen.due}
        problems = [f"{one.student}: {one.why_not}" for one in plan.changes if one.why_not and one.user in overtaken]
        if not plan.due:
            return Outcome([], problems)
        ledger = plan.ledger
        students = ledger.students | {one.user: _during(plan, one) for one in plan.due if one.user}
        ledger = self._note(ledger, students=students)
        # Scores go first, because a rubric that is used for grading replaces the grade with its own total.
        scores = {
            one.user: {"rubric_assessment": assessment(plan.assignment, one.rubric)} for one in plan.due if one.rubric
        }
        grades = {one.user: {"posted_grade": one.grade} | _comment(one) for one in plan.due}
        for what, grade_data in (("rubric scores", scores), ("grades", grades)):
            if grade_data:
                self.say(f"Canvas is taking in the {what}...")
                ledger, failure = self._send(ledger, grade_data)
                problems += [f"Canvas did not take all of the {what}: {failure}"] * bool(failure)
        return self._verify(plan, ledger, problems)

    def _send(self, ledger: Ledger, grade_data: dict[Any, Any]) -> tuple[Ledger, str]:
        since = datetime.now(UTC)
        ledger = self._note(ledger, sending=Sending(since=since))
        try:
            job = self.canvas.post(
                Job, f"{self.address.endpoint}/submissions/update_grades", {"grade_data": grade_data}
            )
        except Refused:
            self._note(ledger, sending=None)
            raise
        ledger = self._note(ledger, sending=Sending(since=since, job=job.id))
        return ledger, self._await(job.id)

    def _await(self, job_id: int, may_be_forgotten: bool = False) -> str:
        """Why the job failed, or nothing. Canvas shows a job only for a time, and only to those who may see it."""
        end = monotonic() + PATIENCE_SECONDS
        while monotonic() < end:
            try:
                job = self.canvas.one(Job, f"progress/{job_id}")
            except Refused:
                if may_be_forgotten:
                    return ""
                raise
            if job.workflow_state in ("completed", "failed"):
                return (job.message or "it gave no reason") if job.workflow_state == "failed" else ""
            sleep(POLL_SECONDS)
        raise CourtroomError("Canvas is still working on the post. Post again later, to see it through.")

    def _verify(self, plan: Plan, ledger: Ledger, problems: list[str]) -> Outcome:
        """A job can end well and still have skipped someone, so everything is read back."""
        submissions = self.canvas.submissions(self.address, "rubric_assessment")
        students, posted = dict(ledger.students), []
        for change in plan.due:
            now = held(plan.assignment, submissions[change.user]) if change.user in submissions else None
            if change.user and now and now.grade == change.grade and change.rubric in ({}, now.rubric):
                ours = students[change.user]
                rubrics = (change.rubric,) if change.rubric else ours.rubrics
                students[change.user] = Ours(grades=(change.grade,), rubrics=rubrics, comments=ours.comments)
                posted.append(change.student)
            else:
                problems.append(f"{change.student}: Canvas does not hold what was sent. Post again.")
        self._note(ledger, students=students, sending=None)
        return Outcome(posted, problems)

    def _note(self, ledger: Ledger, **changes: object) -> Ledger:
        return write_ledger(self.record.store, self.record.docket.id, ledger, ledger.model_copy(update=changes))


def _during(plan: Plan, change: Change) -> Ours:
    """All that Canvas may hold because of this post, wherever it is cut off."""
    ours = plan.ledger.students.get(change.user or 0, Ours())
    grades, rubrics, comments = (change.before.grade, change.grade), ours.rubrics, ours.comments
    if change.comment:
        comments += (words_digest(change.comment),)
    if change.rubric:
        rubrics = (change.before.rubric, change.rubric)
    if change.rubric and plan.assignment.use_rubric_for_grading:
        return Ours(grades=(*grades, as_grade(sum(change.rubric.values()))), rubrics=rubrics, comments=comments)
    return Ours(grades=grades, rubrics=rubrics, comments=comments)


def _comment(change: Change) -> dict[str, str]:
    return {"text_comment": change.comment} if change.comment else {}
