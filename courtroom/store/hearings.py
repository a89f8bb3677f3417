"""Hearings: what was asked, how far it has come, and what it found."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from secrets import token_hex
from typing import Literal

from courtroom import liveness
from courtroom.bench_kind import BenchKind
from courtroom.errors import CourtroomError, StoreError
from courtroom.record import Audit, BenchChoice, Filing
from courtroom.request import Attachment, Reading, Request
from courtroom.rubric import Rubric
from courtroom.store.database import Database
from courtroom.store.parts import Parts, unpacked
from courtroom.store.records import Findings, Hearing, Scorecard, Stage, Status
from courtroom.submission import Submission

_ATTACHED: tuple[Literal["archive", "report", "junit"], ...] = ("archive", "report", "junit")
_JSON_COLUMNS = ("request", "bench", "filing", "scorecard")
# This process no longer runs these, and could not say so in a store that was locked or full.
_let_go: set[str] = set()


class Hearings:
    def __init__(self, database: Database, parts: Parts) -> None:
        self._database = database
        self._parts = parts

    def open(self, request: Request, rubric: Rubric, bench: BenchChoice, seat: str | None = None) -> str:
        hearing_id = token_hex(6)
        with self._database.transaction():
            self._database.run(
                "INSERT INTO hearings (id, opened_at, stage_since, seat, request, rubric_name, bench) "
                "VALUES (?, ?, ?, ?, ?, ?, ?)",
                (hearing_id, _now(), _now(), seat, request.model_dump_json(), rubric.name, bench.model_dump_json()),
            )
            # A seat's corrections are this hearing's from now on, should the one they were made on be deleted.
            self._update(hearing_id, asked_key=seat, pinned_key=seat)
            self._parts.put(hearing_id, "rubric", rubric)
            for role in _ATTACHED:
                if attachment := getattr(request, role):
                    self._parts.put_bytes(hearing_id, role, attachment.data)
            if request.report and request.report.reading:
                self._parts.put(hearing_id, "reading", request.report.reading)
        return hearing_id

    def reopen(self, earlier_id: str, rubric: Rubric, bench: BenchChoice) -> str:
        """A new hearing of the source that an earlier one kept. It needs no network."""
        with self._database.transaction():
            hearing_id = self.open(self.request(earlier_id), rubric, bench, self.get(earlier_id).seat)
            self._parts.share(earlier_id, hearing_id, "submission")
            self._parts.share(earlier_id, hearing_id, "report")
            self._database.run(
                "UPDATE hearings SET (filing, asked_key, pinned_key) = "
                "(SELECT filing, asked_key, pinned_key FROM hearings WHERE id = ?) WHERE id = ?",
                (earlier_id, hearing_id),
            )
        return hearing_id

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
        if reading := self._parts.get(hearing_id, "reading", Reading):
            attachments["report"] = Attachment(name=attachments["report"].name, reading=reading)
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

    def audit(self, hearing_id: str) -> Audit | None:
        return self._parts.get(hearing_id, "audit", Audit)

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
            asked, pinned = _keys(hearing, submission)
            self._update(hearing_id, filing=submission.filing.model_dump_json(), asked_key=asked, pinned_key=pinned)
        report_was_masked = uploaded not in (None, self._parts.digest(hearing_id, "report"))
        if hearing.request.archive or report_was_masked:
            self._database.wipe_log()

    def save_findings(self, hearing_id: str, findings: Findings) -> None:
        self._parts.put(hearing_id, "findings", findings)

    def save_audit(self, hearing_id: str, audit: Audit) -> None:
        with self._database.transaction():
            self._parts.put(hearing_id, "audit", audit)
            self._update(hearing_id, scorecard=Scorecard.of(audit).model_dump_json())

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


def _keys(hearing: Hearing, submission: Submission) -> tuple[str, str]:
    """What makes two hearings hearings of the same work: the same thing asked for, or the same commit read."""
    request, filing = hearing.request, submission.filing
    if hearing.seat:
        return hearing.seat, hearing.seat
    if request.archive or request.repo.lower().endswith(".zip"):  # Many students' zips have one name.
        content = sha256(json.dumps(submission.texts).encode()).hexdigest()
        return (json.dumps([request.repo, content]),) * 2
    return json.dumps([request.repo, request.commit]), _pinned_key(filing)


def _pinned_key(filing: Filing) -> str:
    return json.dumps([(filing.web_url or "").lower() or filing.repo, filing.folder, filing.commit])
