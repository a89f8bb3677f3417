"""The instructor's own rubrics, and the blind grades that the court is measured against."""

import json
from secrets import token_hex
from typing import Any

from pydantic import Field

from courtroom.errors import CourtroomError
from courtroom.records.frozen import Frozen
from courtroom.records.verdict import Score
from courtroom.store.database import Database

Document = dict[str, Any]  # A rubric's JSON, which may be unfinished.

_SAME_WORK = "whose, rubric_id, json_extract(filing, '$.hand_in')"


class BlindGrade(Frozen):
    scores: dict[str, Score] = Field(default_factory=dict)  # By criterion.
    handed_in: bool = False  # The court's scores have since been shown, so these stand.
    skips: int = 0  # Each sends it to the back of the queue.


class Rubrics:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, document: Document, identity: str = "") -> str:
        """It is a new rubric, however it is renamed later, unless it is given the `Rubric.identity` of a known one."""
        rubric_id = token_hex(6)
        metadata = document.get("rubric_metadata", {}) | {"rubric_id": identity or rubric_id}
        document = document | {"rubric_metadata": metadata}
        self._database.run("INSERT INTO rubrics (id, document) VALUES (?, ?)", (rubric_id, json.dumps(document)))
        return rubric_id

    def all(self) -> dict[str, Document]:
        """By id, the newest first."""
        rows = self._database.run("SELECT id, document FROM rubrics ORDER BY number DESC")
        return {row["id"]: json.loads(row["document"]) for row in rows}

    def get(self, rubric_id: str) -> Document:
        for row in self._database.run("SELECT document FROM rubrics WHERE id = ?", (rubric_id,)):
            document: Document = json.loads(row["document"])
            return document
        raise CourtroomError(f"There is no rubric {rubric_id}. It may have been deleted.")

    def save(self, rubric_id: str, document: Document) -> None:
        self._database.run("UPDATE rubrics SET document = ? WHERE id = ?", (json.dumps(document), rubric_id))

    def delete(self, rubric_id: str) -> None:
        """Hearings and classes keep their own copies."""
        self._database.run("DELETE FROM rubrics WHERE id = ?", (rubric_id,))

    def latest_verdicts(self, limit: int) -> list[str]:
        """The newest hearing with a verdict of each student's work under each rubric, the newest first."""
        rows = self._database.run(
            "SELECT id, max(number) AS newest FROM hearings WHERE scorecard NOT NULL "
            "GROUP BY whose, rubric_id ORDER BY newest DESC LIMIT ?",
            (limit,),
        )
        return [row["id"] for row in rows]

    def blind_grade(self, hearing_id: str) -> BlindGrade:
        """It follows a student's hand-in into later hearings under the same rubric."""
        rows = self._database.run(
            "SELECT body FROM blind_grades JOIN hearings ON id = hearing_id "
            f"WHERE ({_SAME_WORK}) = (SELECT {_SAME_WORK} FROM hearings WHERE id = ?) ORDER BY blind_grades.rowid DESC",
            (hearing_id,),
        )
        return BlindGrade.model_validate_json(rows[0]["body"]) if rows else BlindGrade()

    def save_blind_grade(self, hearing_id: str, grade: BlindGrade) -> None:
        self._database.run("INSERT OR REPLACE INTO blind_grades VALUES (?, ?)", (hearing_id, grade.model_dump_json()))
