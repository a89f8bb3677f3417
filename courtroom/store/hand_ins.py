"""What each student of a class handed in. It is pinned when first read, so that running again moves no grade."""

import json
from datetime import UTC, datetime

from courtroom.records.request import Request
from courtroom.store.database import Database


def source_of(request: Request) -> str:
    """Only the instructor changes these, so a change of one asks for another hand-in."""
    deadlines = (one and one.timestamp() for one in (request.deadline, request.late_after))
    return json.dumps([request.repo, request.commit, *deadlines])


class HandIns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def assign(self, student_key: str, request: Request, hearing_id: str) -> None:
        """This hearing is now the one that hears what the student has at this source."""
        self._database.run(
            "INSERT INTO hand_ins (seat_id, source, hearing_id) VALUES (?, ?, ?) "
            "ON CONFLICT (seat_id, source) DO UPDATE SET hearing_id = excluded.hearing_id",
            (student_key, source_of(request), hearing_id),
        )

    def share(self, holder_key: str, heir_key: str) -> None:
        """A new team starts from the commits that were pinned for a member, and a member who leaves from the team's."""
        self._database.run(
            "INSERT OR IGNORE INTO hand_ins SELECT ?, source, pinned_commit, read_at, NULL FROM hand_ins "
            "WHERE seat_id = ? AND read_at NOT NULL",
            (heir_key, holder_key),
        )

    def last_hearing(self, student_key: str, request: Request) -> str | None:
        """Of what the student has at this source, even if the roster has since named another."""
        rows = self._database.run(
            "SELECT hearing_id FROM hand_ins WHERE seat_id = ? AND source = ?", (student_key, source_of(request))
        )
        return rows[0]["hearing_id"] if rows else None

    def pin(self, hearing_id: str, commit: str | None, at: datetime | None = None) -> None:
        """The first reading stands."""
        self._database.run(
            "UPDATE hand_ins SET pinned_commit = ?, read_at = ? WHERE hearing_id = ? AND read_at IS NULL",
            (commit, (at or datetime.now(UTC)).timestamp(), hearing_id),
        )

    def unpin(self, hearing_id: str) -> None:
        self._database.run(
            "UPDATE hand_ins SET pinned_commit = NULL, read_at = NULL WHERE hearing_id = ?", (hearing_id,)
        )

    def pinned_commit(self, hearing_id: str) -> str | None:
        rows = self._database.run("SELECT pinned_commit FROM hand_ins WHERE hearing_id = ?", (hearing_id,))
        return rows[0]["pinned_commit"] if rows else None

    def read_early(self, docket_id: str) -> set[str]:
        """The hearings of hand-ins that were read before a deadline that has since passed."""
        rows = self._database.run(
            "SELECT hand_ins.hearing_id FROM hand_ins JOIN seats ON seats.id = seat_id WHERE docket_id = ? "
            "AND position NOT NULL AND team_key IS NULL AND hand_ins.hearing_id IN (seats.hearing_id, late_hearing_id) "
            "AND json_extract(source, '$[2]') BETWEEN read_at AND ?",
            (docket_id, datetime.now(UTC).timestamp()),
        )
        return {row["hearing_id"] for row in rows}
