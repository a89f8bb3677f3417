"""The tables of classes and of their students. The table of students is called `seats`."""

import json
import sqlite3
from datetime import UTC, datetime
from functools import lru_cache
from secrets import token_hex

from courtroom.errors import CourtroomError
from courtroom.processes import liveness
from courtroom.records.rubric import Rubric
from courtroom.store.classes import (
    BeforeRegrade,
    Docket,
    Place,
    Student,
    Terms,
)
from courtroom.store.database import Database
from courtroom.store.hand_ins import HandIns
from courtroom.store.hearings import Hearings
from courtroom.store.summaries import Hearing

_DETAILS = {"report_name", "junit_name", "member_keys", "joined", "extension", "adjustment"}
_FROM_THE_TEAM = ("on_time", "late", "problem", "stamp", "report_name", "junit_name")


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

    def rows(self, docket_id: str, only: str | None = None) -> list[Student]:
        """Students and teams, past and present, as they are stored: a member has any hearings of their own."""
        chosen = "FROM seats WHERE docket_id = ? AND id = coalesce(?, id)"
        rows = self._database.run(f"SELECT * {chosen} ORDER BY position IS NULL, position", (docket_id, only))
        current = self._hearings.where(
            f"id IN (SELECT hearing_id {chosen} UNION ALL SELECT late_hearing_id {chosen})", (docket_id, only) * 2
        )
        hearings = {hearing.id: hearing for hearing in current}
        terms = self._database.run("SELECT terms FROM dockets WHERE id = ?", (docket_id,))
        policy = Terms.model_validate_json(terms[0]["terms"]).late if terms else None
        students = []
        for row in rows:
            heard = {"on_time": hearings.get(row["hearing_id"]), "late": hearings.get(row["late_hearing_id"])}
            stored = dict(row) | json.loads(row["details"]) | {"entry": json.loads(row["entry"])}
            students.append(Student.model_validate(stored | heard | {"late_policy": policy}))
        return students

    def students(self, docket_id: str, former_too: bool = False) -> list[Student]:
        """The people, in the roster's order. A team's members have the team's hearings."""
        rows = {row.id: row for row in self.rows(docket_id)}
        students = []
        for row in rows.values():
            if not row.is_team and (former_too or row.position is not None):
                team = rows.get(row.team_key or "")
                shared = {name: getattr(team, name) for name in _FROM_THE_TEAM} if team else {}
                students.append(row.model_copy(update=shared) if shared else row)
        return students

    def hand_ins(self, docket_id: str) -> list[Student]:
        """The teams, and the students who hand in alone."""
        return [row for row in self.rows(docket_id) if row.position is not None and row.team_key is None]

    def holder_of(self, hearing: Hearing) -> tuple[str, Student] | None:
        """The class's id, and the student or team that this hearing is of."""
        for (docket_id,) in self._database.run("SELECT docket_id FROM seats WHERE id = ?", (hearing.student_key,)):
            return docket_id, self.rows(docket_id, hearing.student_key)[0]
        return None

    def place_of(self, hearing: Hearing) -> Place | None:
        """None unless it is of a class's student or team."""
        if (found := self.holder_of(hearing)) is None:
            return None
        docket_id, holder = found
        if holder.team_key and holder.position is not None:
            (holder,) = self.rows(docket_id, holder.team_key)
        counting = holder.hearing.id if holder.hearing and holder.position is not None else None
        return Place(docket=self.get(docket_id), counting=counting)

    def save_student(self, docket_id: str, student: Student) -> None:
        """Its hearings are those that give its grade from now on."""
        row = {
            "position": student.position,
            "entry": student.entry.model_dump_json(),
            "stamp": student.stamp,
            "problem": student.problem,
            "team_key": student.team_key,
            "hearing_id": student.on_time and student.on_time.id,
            "late_hearing_id": student.late and student.late.id,
            "details": student.model_dump_json(include=_DETAILS, exclude_defaults=True),
        }
        columns, places = ", ".join(row), ", ".join(f":{column}" for column in row)
        with self._database.transaction():
            self._database.run(
                f"INSERT INTO seats (id, docket_id, {columns}) VALUES (:id, :docket_id, {places}) "
                f"ON CONFLICT (id) DO UPDATE SET ({columns}) = ({places})",
                row | {"id": student.id, "docket_id": docket_id},
            )
            for hearing in student.hearings:
                self._hand_ins.assign(student.id, hearing.request, hearing.id)

    def replace_hearing(self, earlier_id: str, hearing_id: str) -> None:
        """Another hearing of the same source takes its place in its class."""
        with self._database.transaction():
            for table, column in (("seats", "hearing_id"), ("seats", "late_hearing_id"), ("hand_ins", "hearing_id")):
                self._database.run(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (hearing_id, earlier_id))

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
    "(SELECT count(position) FROM seats WHERE docket_id = dockets.id "
    "AND json_extract(details, '$.member_keys') IS NULL) AS size FROM dockets"
)


@lru_cache(maxsize=8)  # A class's page asks at every click.
def _rubric(text: str) -> Rubric:
    return Rubric.model_validate_json(text)


def _docket(row: sqlite3.Row) -> Docket:
    since = row["running_since"] if row["owner"] and liveness.is_alive(row["owner"]) else None
    return Docket.model_validate(dict(row) | {"terms": json.loads(row["terms"]), "running_since": since})
