"""The instructor's corrections, which are only ever added to, and the hearings that each holds for."""

import sqlite3
from collections.abc import Iterable, Sequence

from courtroom.records.verdict import Correction
from courtroom.store.database import Database
from courtroom.store.grader import Grader

# The hearings of the same student, in the same assignment, under the same rubric.
_KIN = "(whose, rubric_id) = (SELECT whose, rubric_id FROM hearings WHERE id = :hearing)"

# For a hearing of work in time. A correction's first link is to the version that it was made on.
_MADE_ON_LATE_WORK = """
SELECT corrections.number, body, json_extract(own.filing, '$.commit') IN (
    SELECT json_extract(filing, '$.commit') FROM hearings
    WHERE seat = own.seat AND json_extract(filing, '$.hand_in') = json_extract(body, '$.hand_in')
) AS is_same_commit
FROM hearings AS own
JOIN hearings AS late ON (late.seat, late.rubric_id) = (own.seat, own.rubric_id) AND late.whose = own.seat || ' late'
JOIN corrected_hearings AS link ON link.hearing_id = late.id
JOIN corrections ON corrections.number = link.correction
WHERE own.id = :hearing AND own.whose = own.seat
AND link.rowid = (SELECT min(rowid) FROM corrected_hearings WHERE correction = link.correction)
ORDER BY corrections.number
"""


class Corrections:
    def __init__(self, database: Database, grader: Grader) -> None:
        self._database = database
        self._grader = grader

    def add(self, hearing_id: str, correction: Correction) -> None:
        """It holds for this hearing, and for its kin that have no verdict yet. No other verdict changes."""
        signed = correction.model_copy(update={"by": self._grader.name})
        (added,) = self._database.run(
            "INSERT INTO corrections (body) VALUES (?) RETURNING number", (signed.model_dump_json(),)
        )
        self._database.run(
            "INSERT INTO corrected_hearings SELECT id, :number FROM hearings "
            f"WHERE id = :hearing OR (scorecard IS NULL AND {_KIN})",
            {"hearing": hearing_id, "number": added["number"]},
        )

    def inherit(self, hearing_id: str) -> None:
        """Gives a hearing all that was decided on its kin.

        A ruling on late work reaches work that is in time only if that is the same commit, as after an extension.
        """
        of_kin = self._database.run(
            f"SELECT correction FROM corrected_hearings WHERE hearing_id IN (SELECT id FROM hearings WHERE {_KIN})",
            {"hearing": hearing_id},
        )
        numbers = {row["correction"] for row in of_kin}
        for row in self._database.run(_MADE_ON_LATE_WORK, {"hearing": hearing_id}):
            entry = _correction(row)
            if row["is_same_commit"] or entry.undoes in numbers:
                numbers.add(entry.number)
            elif entry.kind not in ("comment", "pin"):
                numbers.discard(entry.number)
        self.link(hearing_id, sorted(numbers))

    def carry(self, earlier_id: str, hearing_id: str) -> None:
        """For when the instructor says that another rubric is an edit of the earlier hearing's."""
        self._database.run(
            "INSERT OR IGNORE INTO corrected_hearings "
            "SELECT ?, correction FROM corrected_hearings WHERE hearing_id = ?",
            (hearing_id, earlier_id),
        )

    def link(self, hearing_id: str, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._database.run("INSERT OR IGNORE INTO corrected_hearings VALUES (?, ?)", (hearing_id, number))

    def of(self, hearing_id: str) -> list[Correction]:
        return self._listed("hearing_id = ?", (hearing_id,))

    def under(self, hearing_id: str, rubric_id: str, own_too: bool) -> list[Correction]:
        """Those that a new hearing of this work would have under a rubric of that identity."""
        return self._listed(
            "hearing_id IN (SELECT id FROM hearings WHERE (? AND id = ?) "
            "OR (rubric_id = ? AND whose = (SELECT whose FROM hearings WHERE id = ?)))",
            (own_too, hearing_id, rubric_id, hearing_id),
        )

    def about(self, target: str, rubric_id: str) -> dict[str, list[Correction]]:
        """All that was decided on one criterion of a rubric, by the id of each hearing that it holds for."""
        rows = self._database.run(
            "SELECT hearing_id, corrections.number, body FROM corrections "
            "JOIN corrected_hearings ON corrections.number = correction JOIN hearings ON hearings.id = hearing_id "
            "WHERE rubric_id = ? AND json_extract(body, '$.target') = ? ORDER BY corrections.number",
            (rubric_id, target),
        )
        logs: dict[str, list[Correction]] = {}
        for row in rows:
            logs.setdefault(row["hearing_id"], []).append(_correction(row))
        return logs

    def _listed(self, condition: str, values: Sequence[object]) -> list[Correction]:
        rows = self._database.run(
            "SELECT DISTINCT number, body FROM corrected_hearings JOIN corrections ON number = correction "
            f"WHERE {condition} ORDER BY number",
            values,
        )
        return list(map(_correction, rows))

    def drop_orphans(self) -> None:
        """Those whose every hearing was deleted."""
        self._database.run("DELETE FROM corrections WHERE number NOT IN (SELECT correction FROM corrected_hearings)")


def _correction(row: sqlite3.Row) -> Correction:
    return Correction.model_validate_json(row["body"]).model_copy(update={"number": row["number"]})
