"""Classes, and their students. The table of students is called `seats`."""

import json
import sqlite3
from datetime import UTC, datetime
from functools import lru_cache
from secrets import token_hex
from typing import Literal

from courtroom.errors import CourtroomError
from courtroom.processes import liveness
from courtroom.records.frozen import Frozen
from courtroom.records.rubric import Rubric
from courtroom.records.verdict import BenchChoice
from courtroom.store.database import Database
from courtroom.store.hand_ins import HandIns
from courtroom.store.hearings import Hearings
from courtroom.store.summaries import Hearing, Scorecard

StudentState = Literal["waiting", "running", "failed", "done"]


class Origin(Frozen):
    """What the command was given, by which it knows the class again."""

    roster: str
    out: str
    rubric_digest: str


class Terms(Frozen):
    """What holds for every student of a class."""

    name: str
    bench: BenchChoice
    deadline: datetime | None = None
    starter: str | None = None
    origin: Origin | None = None  # None for a class made on the dashboard.


class Docket(Frozen):
    id: str
    opened_at: datetime
    terms: Terms
    size: int
    running_since: datetime | None
    pausing: bool

    @property
    def running(self) -> bool:
        return self.running_since is not None


class BeforeRegrade(Frozen):
    terms: Terms
    rubric: Rubric
    hearings: dict[str, str]  # For each hearing that the regrade opened, the one that counted until then.


class Entry(Frozen):
    """A row of a roster. In the store, its links hold no credentials."""

    student: str
    repo: str = ""
    id: str = ""
    email: str = ""
    commit: str = ""
    report: str = ""


class Student(Frozen):
    id: str  # Ours, and random. The roster's is `entry.id`.
    position: int | None  # On the roster, from 0. None once taken off it.
    entry: Entry
    stamp: str = ""  # A digest of the report that was given, to notice a new one under the same name.
    report_name: str = ""  # Of that report. The file is kept, whatever becomes of the link and the hearings.
    problem: str = ""  # What is wrong with the row: why it has no hearing, or why its hearing has no report.
    hearing: Hearing | None = None  # The current one.

    @property
    def name(self) -> str:
        return self.entry.student

    @property
    def scorecard(self) -> Scorecard | None:
        return self.hearing.scorecard if self.hearing else None

    @property
    def state(self) -> StudentState:
        if self.hearing is None or self.hearing.status == "failed":
            return "failed"
        return "waiting" if self.hearing.status == "stopped" else self.hearing.status

    @property
    def cause(self) -> str:
        """Why it has no verdict, or no report."""
        if self.hearing is None:
            return self.problem or "Its hearing was deleted. Give the roster again to grade it afresh."
        return self.hearing.error or self.problem or (self.hearing.filing.report_problem if self.hearing.filing else "")


class Place(Frozen):
    """Where a student stands in a class."""

    docket: Docket
    counting: str | None  # The hearing that gives their grade. None if it was deleted, or they left the roster.


class Dockets:
    def __init__(self, database: Database, hearings: Hearings, hand_ins: HandIns) -> None:
        self._database = database
        self._hearings = hearings
        self._hand_ins = hand_ins

    def open(self, terms: Terms, rubric: Rubric) -> str:
        docket_id = token_hex(6)
        self._database.run(
            "INSERT INTO dockets (id, opened_at, terms, rubric) VALUES (?, ?, ?, ?)",
            (docket_id, datetime.now(UTC).isoformat(), terms.model_dump_json(), rubric.model_dump_json()),
        )
        return docket_id

    def all(self) -> list[Docket]:
        """The newest first."""
        return list(map(_docket, self._database.run(f"{_SELECT} ORDER BY number DESC")))

    def get(self, docket_id: str) -> Docket:
        return _docket(self._row(f"{_SELECT} WHERE id = ?", docket_id))

    def rubric(self, docket_id: str) -> Rubric:
        return _rubric(self._row("SELECT rubric FROM dockets WHERE id = ?", docket_id)["rubric"])

    def amend(self, docket_id: str, terms: Terms, rubric: Rubric) -> None:
        self._database.run(
            "UPDATE dockets SET terms = ?, rubric = ? WHERE id = ?",
            (terms.model_dump_json(), rubric.model_dump_json(), docket_id),
        )

    def students(self, docket_id: str, former_too: bool = False) -> list[Student]:
        """In the roster's order, each with its current hearing."""
        rows = self._database.run(
            "SELECT * FROM seats WHERE docket_id = ? AND (? OR position NOT NULL) ORDER BY position IS NULL, position",
            (docket_id, former_too),
        )
        current = self._hearings.where("id IN (SELECT hearing_id FROM seats WHERE docket_id = ?)", (docket_id,))
        hearings = {hearing.id: hearing for hearing in current}
        return [
            Student.model_validate(
                dict(row) | {"entry": json.loads(row["entry"]), "hearing": hearings.get(row["hearing_id"])}
            )
            for row in rows
        ]

    def place_of(self, hearing: Hearing) -> Place | None:
        """None unless it is of a class's student."""
        rows = self._database.run(
            "SELECT docket_id, position, hearing_id FROM seats WHERE id = ?", (hearing.student_key,)
        )
        for docket_id, position, current in rows:
            return Place(docket=self.get(docket_id), counting=None if position is None else current)
        return None

    def save_student(self, docket_id: str, student: Student, hearing_id: str | None) -> None:
        """`hearing_id` is the hearing that gives the student's grade from now on."""
        values = (
            student.position,
            student.entry.model_dump_json(),
            student.stamp,
            student.report_name,
            student.problem,
            hearing_id,
        )
        columns = "position, entry, stamp, report_name, problem, hearing_id"
        with self._database.transaction():
            self._database.run(
                f"INSERT INTO seats (id, docket_id, {columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
                f"ON CONFLICT (id) DO UPDATE SET ({columns}) = (?, ?, ?, ?, ?, ?)",
                (student.id, docket_id, *values, *values),
            )
            if hearing_id:
                self._hand_ins.assign(student.id, self._hearings.get(hearing_id).request, hearing_id)

    def before_regrade(self, docket_id: str) -> BeforeRegrade | None:
        """None unless a regrade has begun, and is not yet through."""
        text = self._row("SELECT before_regrade FROM dockets WHERE id = ?", docket_id)[0]
        return BeforeRegrade.model_validate_json(text) if text else None

    def save_before_regrade(self, docket_id: str, before: BeforeRegrade | None) -> None:
        text = before and before.model_dump_json()
        self._database.run("UPDATE dockets SET before_regrade = ? WHERE id = ?", (text, docket_id))

    def require_idle(self, docket_id: str) -> None:
        docket = self.get(docket_id)
        if docket.running:
            raise CourtroomError(f"The class {docket.terms.name} is being graded. Pause it, or wait for it to end.")

    def claim(self, docket_id: str) -> None:
        with self._database.transaction():
            self.require_idle(docket_id)
            self._database.run(
                "UPDATE dockets SET owner = ?, running_since = ?, pausing = 0 WHERE id = ?",
                (liveness.this_process(), datetime.now(UTC).isoformat(), docket_id),
            )

    def pause(self, docket_id: str) -> None:
        """Asks whichever process is running it."""
        self._database.run("UPDATE dockets SET pausing = 1 WHERE id = ?", (docket_id,))

    def release(self, docket_id: str) -> None:
        self._database.run("UPDATE dockets SET owner = NULL, pausing = 0 WHERE id = ?", (docket_id,))

    def delete(self, docket_id: str) -> None:
        """With every hearing of its students."""
        of_class = "seat IN (SELECT id FROM seats WHERE docket_id = ?)"
        with self._database.transaction():
            self.require_idle(docket_id)
            if any(hearing.status == "running" for hearing in self._hearings.where(of_class, (docket_id,))):
                raise CourtroomError("A hearing of this class is running. Stop it first.")
            self._database.run(f"DELETE FROM hearings WHERE {of_class}", (docket_id,))
            self._database.run("DELETE FROM dockets WHERE id = ?", (docket_id,))

    def fingerprints(self, digest: str) -> bytes | None:
        """Those of the submission that has this digest."""
        rows = self._database.run("SELECT body FROM fingerprints WHERE digest = ?", (digest,))
        return rows[0]["body"] if rows else None

    def save_fingerprints(self, digest: str, body: bytes) -> None:
        self._database.run(
            "INSERT OR REPLACE INTO fingerprints SELECT digest, ? FROM blobs WHERE digest = ?", (body, digest)
        )

    def starter_fingerprints(self, docket_id: str) -> bytes:
        return self._row("SELECT starter_fingerprints FROM dockets WHERE id = ?", docket_id)[0] or b""

    def save_starter_fingerprints(self, docket_id: str, body: bytes) -> None:
        self._database.run("UPDATE dockets SET starter_fingerprints = ? WHERE id = ?", (body, docket_id))

    def _row(self, statement: str, docket_id: str) -> sqlite3.Row:
        if rows := self._database.run(statement, (docket_id,)):
            return rows[0]
        raise CourtroomError(f"There is no class {docket_id}. It may have been deleted.")


_SELECT = (
    "SELECT id, opened_at, terms, owner, running_since, pausing, "
    "(SELECT count(position) FROM seats WHERE docket_id = dockets.id) AS size FROM dockets"
)


@lru_cache(maxsize=8)  # A class's page asks at every click.
def _rubric(text: str) -> Rubric:
    return Rubric.model_validate_json(text)


def _docket(row: sqlite3.Row) -> Docket:
    since = row["running_since"] if row["owner"] and liveness.is_alive(row["owner"]) else None
    return Docket.model_validate(dict(row) | {"terms": json.loads(row["terms"]), "running_since": since})
