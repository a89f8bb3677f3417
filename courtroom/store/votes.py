"""Judges' votes, and models' answers, saved as they arrive."""

from dataclasses import dataclass

from pydantic import BaseModel, TypeAdapter

from courtroom.records.verdict import Judge, Vote
from courtroom.store.database import Database

_VOTE: TypeAdapter[Vote] = TypeAdapter(Vote)


@dataclass(frozen=True)
class Recalled:
    body: str
    paid_here: bool  # This hearing asked for it, so its cost is this hearing's.


class Votes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def cast(self, hearing_id: str, vote: Vote, fingerprint: str | None) -> None:
        self._database.run(
            "INSERT OR REPLACE INTO votes VALUES (?, ?, ?, ?, ?)",
            (hearing_id, vote.criterion_id, vote.judge, fingerprint, vote.model_dump_json()),
        )

    def of(self, hearing_id: str) -> list[Vote]:
        rows = self._database.run("SELECT body FROM votes WHERE hearing_id = ? ORDER BY rowid", (hearing_id,))
        return [_VOTE.validate_json(row["body"]) for row in rows]

    def fingerprints(self, hearing_id: str) -> dict[tuple[str, Judge], str | None]:
        rows = self._database.run("SELECT * FROM votes WHERE hearing_id = ?", (hearing_id,))
        return {(row["criterion_id"], row["judge"]): row["fingerprint"] for row in rows}

    def remember(self, hearing_id: str, fingerprint: str, answer: BaseModel) -> None:
        self._database.run(
            "INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", (hearing_id, fingerprint, answer.model_dump_json())
        )

    def recall(self, hearing_id: str, fingerprint: str) -> Recalled | None:
        rows = self._database.run(
            "SELECT body, hearing_id = ? AS own FROM answers WHERE fingerprint = ? ORDER BY own DESC LIMIT 1",
            (hearing_id, fingerprint),
        )
        return Recalled(rows[0]["body"], bool(rows[0]["own"])) if rows else None
