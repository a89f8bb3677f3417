"""Hearings: what was asked, how far it has come, and what it found."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from secrets import token_hex
from typing import Literal

from courtroom.errors import CourtroomError, StoreError
from courtroom.processes import liveness
from courtroom.records.bench_kind import BenchKind
from courtroom.records.request import Attachment, Reading, Request
from courtroom.records.rubric import Rubric
from courtroom.records.submission import Submission
from courtroom.records.verdict import BenchChoice, Filing, Verdict
from courtroom.store.corrections import Corrections
from courtroom.store.database import Database
from courtroom.store.hand_ins import HandIns
from courtroom.store.identity import author_and_link, hand_in_of, whose_in_class, whose_of
from courtroom.store.parts import Parts, unpacked
from courtroom.store.summaries import Findings, Hearing, Scorecard, Stage, Status

_ATTACHED: tuple[Literal["archive", "junit"], ...] = ("archive", "junit")
_JSON_COLUMNS = ("request", "bench", "filing", "scorecard")
# This process no longer runs these, and could not say so in a store that was locked or full.
_let_go: set[str] = set()


class Hearings:
    def __init__(self, database: Database, parts: Parts, corrections: Corrections, hand_ins: HandIns) -> None:
        self._database = database
        self._parts = parts
        self._corrections = corrections
        self._hand_ins = hand_ins

    def open(self, request: Request, rubric: Rubric, bench: BenchChoice, student_key: str | None = None) -> str:
        hearing_id = token_hex(6)
        with self._database.transaction():
            self._database.run(
                "INSERT INTO hearings (id, opened_at, stage_since, seat, request, rubric_name, bench) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (
                    hearing_id,
                    _now(),
                    _now(),
                    student_key,
                    request.model_dump_json(),
                    rubric.name,
                    bench.model_dump_json(),
                ),
            )
            self._update(hearing_id, whose=whose_in_class(student_key, request), rubric_id=rubric.identity)
            self._corrections.inherit(hearing_id)
            self._parts.put(hearing_id, "rubric", rubric)
            self._parts.put_report(hearing_id, request.report)
            for role in _ATTACHED:
                if attachment := getattr(request, role):
                    self._parts.put_bytes(hearing_id, role, attachment.data)
        return hearing_id

    def reopen(self, earlier_id: str, rubric: Rubric, bench: BenchChoice) -> str:
        """A new hearing of the hand-in that an earlier one kept. It needs no network."""
        with self._database.transaction():
            hearing_id = self.open(self.request(earlier_id), rubric, bench, self.get(earlier_id).student_key)
            self._parts.share(earlier_id, hearing_id, "submission")
            self._parts.share_report(earlier_id, hearing_id)
            self._database.run(
                "UPDATE hearings SET (filing, whose) = (SELECT filing, whose FROM hearings WHERE id = ?) WHERE id = ?",
                (earlier_id, hearing_id),
            )
            self._corrections.inherit(hearing_id)
        return hearing_id

    def rename(self, hearing_id: str, student: str) -> None:
        """For a name that was mended on the roster. Nothing is read or judged again."""
        with self._database.transaction():
            self._database.run(
                "UPDATE hearings SET request = json_set(request, '$.student', :name), "
                "filing = json_set(filing, '$.student', :name) WHERE id = :id",
                {"name": student, "id": hearing_id},
            )
            if verdict := self.verdict(hearing_id):
                filing = verdict.submission.model_copy(update={"student": student})
                self.save_verdict(hearing_id, verdict.model_copy(update={"submission": filing}))

    def find(self, hearing_id: str) -> Hearing | None:
        return next(iter(self.where("id = ?", (hearing_id,))), None)

    def get(self, hearing_id: str) -> Hearing:
        if hearing := self.find(hearing_id):
            return hearing
        raise _no_such(hearing_id)

    def search(self, words: str = "", limit: int = 200, bench_names: Mapping[BenchKind, str] = {}) -> list[Hearing]:
        """The newest hearings whose link, commit, student, rubric, bench or model holds every word.

        Only a bench's kind is stored, so the caller gives the names that its readers know the benches by.
        """
        kind = "json_extract(bench, '$.kind')"
        searched = (
            "json_extract(request, '$.repo')",
            "json_extract(request, '$.student')",
            "json_extract(filing, '$.commit')",
            "rubric_name",
            kind,
            f"json_extract(?, '$.' || {kind})",
            "json_extract(bench, '$.model')",
        )
        text = f"casefold(printf('{'%s ' * len(searched)}', {', '.join(searched)}))"
        conditions = ["true"]
        values: list[object] = []
        for word in words.split():
            conditions.append(f"instr({text}, casefold(?))")
            values += [json.dumps(bench_names), word]
        return self.where(f"{' AND '.join(conditions)} ORDER BY number DESC LIMIT ?", (*values, limit))

    def decided_at_same_link(self, hearing: Hearing) -> Hearing | None:
        """The newest single hearing with decisions that is of other work by this student, at this link."""
        filing = hearing.filing
        is_nameless_zip = hearing.request.repo.lower().endswith(".zip") and not hearing.request.student
        if hearing.student_key or filing is None or is_nameless_zip:  # Many students' zips have one name.
            return None
        others = self.where(
            "seat IS NULL AND rubric_id = ? AND whose != ? AND id IN (SELECT hearing_id FROM corrected_hearings) "
            "ORDER BY number DESC",
            (hearing.rubric_id, hearing.whose),
        )
        for other in others:
            if other.filing and author_and_link(other.filing) == author_and_link(filing):
                return other
        return None

    def where(self, condition: str, values: Sequence[object]) -> list[Hearing]:
        """For the store's own modules. `condition` is SQL, and never holds a user's text."""
        return list(map(_hearing, self._database.run(f"SELECT * FROM hearings WHERE {condition}", values)))

    def request(self, hearing_id: str) -> Request:
        """With its attachments. An uploaded zip is gone once read: `reopen` hears that work again."""
        request = self.get(hearing_id).request
        attachments: dict[str, Attachment] = {
            role: Attachment(name=attachment.name, data=self._parts.get_bytes(hearing_id, role) or b"")
            for role in _ATTACHED
            if (attachment := getattr(request, role))
        }
        if request.report:
            attachments["report"] = self._parts.report(hearing_id, request.report.name)
        return request.model_copy(update=attachments)

    def rubric(self, hearing_id: str) -> Rubric:
        if data := self._parts.get_bytes(hearing_id, "rubric"):
            return _rubric(data)
        raise _no_such(hearing_id)

    def submission(self, hearing_id: str) -> Submission | None:
        submission = self._parts.get(hearing_id, "submission", Submission)
        if submission is None or submission.report is None:
            return submission
        report = submission.report.model_copy(update={"data": self._parts.get_bytes(hearing_id, "report") or b""})
        return submission.model_copy(update={"report": report})

    def findings(self, hearing_id: str) -> Findings | None:
        return self._parts.get(hearing_id, "findings", Findings)

    def verdict(self, hearing_id: str) -> Verdict | None:
        return self._parts.get(hearing_id, "audit", Verdict)

    def claim(self, hearing_id: str) -> None:
        with self._database.transaction():
            if self.get(hearing_id).status == "running":
                raise CourtroomError(f"Hearing {hearing_id} is already running.")
            self._update(hearing_id, status="running", owner=liveness.this_process(), error="")
            _let_go.discard(hearing_id)

    def enter_stage(self, hearing_id: str, stage: Stage) -> None:
        self._update(hearing_id, stage=stage, stage_since=_now())

    def release(self, hearing_id: str, status: Status, error: str = "") -> None:
        try:
            self._update(hearing_id, status=status, owner=None, error=error)
        except StoreError:
            _let_go.add(hearing_id)
            raise

    def save_submission(self, hearing_id: str, submission: Submission) -> None:
        hearing, uploaded = self.get(hearing_id), self._parts.digest(hearing_id, "report")
        report = submission.report
        with self._database.transaction():
            self._parts.put(hearing_id, "submission", submission)
            self._parts.drop(hearing_id, "archive")  # It has served, and its secrets are not masked.
            if report or hearing.request.report:
                self._parts.put_bytes(hearing_id, "report", report.data if report else b"")
            if hearing.request.report and not (report and report.data):
                self._parts.put(hearing_id, "reading", Reading(report=report, problem=submission.filing.report_problem))
            if hearing.student_key and uploaded and uploaded == self._parts.digest(hearing.student_key, "report"):
                self._parts.share_report(hearing_id, hearing.student_key)  # The student's own copy is not masked.
            self.identify(hearing, submission.filing)
            self._corrections.inherit(hearing_id)
            self._hand_ins.pin(hearing_id, submission.filing.commit)
        report_was_masked = uploaded not in (None, self._parts.digest(hearing_id, "report"))
        if hearing.request.archive or report_was_masked:
            self._database.wipe_log()

    def identify(self, hearing: Hearing, filing: Filing) -> None:
        """Says which hand-in a hearing has read, and so whose it is."""
        filing = filing.model_copy(update={"hand_in": hand_in_of(self._parts, hearing.id, filing)})
        self._update(hearing.id, filing=filing.model_dump_json(), whose=whose_of(hearing, filing))

    def save_findings(self, hearing_id: str, findings: Findings) -> None:
        self._parts.put(hearing_id, "findings", findings)

    def save_verdict(self, hearing_id: str, verdict: Verdict) -> None:
        with self._database.transaction():
            self._parts.put(hearing_id, "audit", verdict)
            self._update(hearing_id, scorecard=Scorecard.of(verdict).model_dump_json())

    def _update(self, hearing_id: str, **columns: str | None) -> None:
        assignments = ", ".join(f"{column} = ?" for column in columns)
        self._database.run(f"UPDATE hearings SET {assignments} WHERE id = ?", (*columns.values(), hearing_id))


def _no_such(hearing_id: str) -> CourtroomError:
    return CourtroomError(f"There is no hearing {hearing_id}. It may have been deleted.")


def _now() -> str:
    return datetime.now(UTC).isoformat()


def _hearing(row: sqlite3.Row) -> Hearing:
    hearing = _as_stored(row)
    if hearing.status == "running" and (hearing.id in _let_go or not liveness.is_alive(row["owner"])):
        return hearing.model_copy(update={"status": "stopped"})
    return hearing


@lru_cache(maxsize=1024)  # A class's page lists the same rows at every click.
def _as_stored(row: sqlite3.Row) -> Hearing:
    return Hearing.model_validate(dict(row) | {column: json.loads(row[column] or "null") for column in _JSON_COLUMNS})


@lru_cache(maxsize=8)  # A class's hearings all have the same one.
def _rubric(data: bytes) -> Rubric:
    return unpacked(data, Rubric)
