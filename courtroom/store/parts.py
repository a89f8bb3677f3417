"""The large parts of a hearing: its source, report, rubric, findings and verdict."""

import zlib
from hashlib import sha256
from typing import Literal, TypeVar

from pydantic import BaseModel

from courtroom.store.database import Database

Record = TypeVar("Record", bound=BaseModel)
Role = Literal["archive", "report", "reading", "junit", "rubric", "submission", "findings", "audit"]


def unpacked(data: bytes, kind: type[Record]) -> Record:
    return kind.model_validate_json(zlib.decompress(data))


class Parts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put_bytes(self, hearing_id: str, role: Role, data: bytes) -> None:
        digest = sha256(data).hexdigest()
        with self._database.transaction():
            self._database.run("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (digest, data))
            self._database.run(
                "INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET digest = excluded.digest",
                (hearing_id, role, digest),
            )

    def get_bytes(self, hearing_id: str, role: Role) -> bytes | None:
        rows = self._database.run(
            "SELECT data FROM parts JOIN blobs USING (digest) WHERE hearing_id = ? AND role = ?", (hearing_id, role)
        )
        return rows[0]["data"] if rows else None

    def put(self, hearing_id: str, role: Role, record: BaseModel) -> None:
        self.put_bytes(hearing_id, role, zlib.compress(record.model_dump_json().encode(), level=1))

    def get(self, hearing_id: str, role: Role, kind: type[Record]) -> Record | None:
        data = self.get_bytes(hearing_id, role)
        return None if data is None else unpacked(data, kind)

    def digest(self, hearing_id: str, role: Role) -> str | None:
        """Changes when the part does, so it serves as a cache key."""
        rows = self._database.run("SELECT digest FROM parts WHERE hearing_id = ? AND role = ?", (hearing_id, role))
        return rows[0]["digest"] if rows else None

    def drop(self, hearing_id: str, role: Role) -> None:
        self._database.run("DELETE FROM parts WHERE hearing_id = ? AND role = ?", (hearing_id, role))

    def share(self, source_id: str, target_id: str, role: Role) -> None:
        self._database.run(
            "INSERT OR IGNORE INTO parts SELECT ?, role, digest FROM parts WHERE hearing_id = ? AND role = ?",
            (target_id, source_id, role),
        )
