"""The instructor's corrections, which are only ever added to."""

from courtroom.record import Correction
from courtroom.store.database import Database


class Corrections:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, hearing_id: str, correction: Correction) -> list[str]:
        """The hearings that it holds for."""
        (added,) = self._database.run(
            "INSERT INTO corrections (made_on, asked_key, pinned_key, body) "
            "SELECT number, asked_key, pinned_key, ? FROM hearings WHERE id = ? RETURNING number",
            (correction.model_dump_json(), hearing_id),
        )
        rows = self._database.run("SELECT hearing_id FROM corrected_hearings WHERE number = ?", (added["number"],))
        return [row["hearing_id"] for row in rows]

    def of(self, hearing_id: str) -> list[Correction]:
        rows = self._database.run(
            "SELECT number, body FROM corrected_hearings WHERE hearing_id = ? ORDER BY number", (hearing_id,)
        )
        return [
            Correction.model_validate_json(row["body"]).model_copy(update={"number": row["number"]}) for row in rows
        ]

    def drop_orphans(self) -> None:
        """Those whose every hearing was deleted."""
        self._database.run("DELETE FROM corrections WHERE number NOT IN (SELECT number FROM corrected_hearings)")
