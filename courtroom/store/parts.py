"""The large parts of a hearing: its source, report, rubric, findings and verdict.

A student holds a report too. A class holds the earlier work that it is compared with, and what it posted to Canvas.
"""

import zlib
from hashlib import sha256
from typing import Literal, TypeVar

from pydantic import BaseModel

from courtroom.records.request import Attachment, Reading
from courtroom.store.database import Database

Record = TypeVar("Record", bound=BaseModel)
Role = Literal[
    "archive", "report", "reading", "junit", "rubric", "submission", "findings", "audit", "earlier", "canvas"
]


def unpacked(data: bytes, kind: type[Record]) -> Record:
    return kind.model_validate_json(zlib.decompress(data))


class Parts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put_bytes(self, holder_id: str, role: Role, data: bytes) -> None:
        digest = sha256(data).hexdigest()
        with self._database.transaction():
            self._database.run("INSERT OR IGNORE INTO blobs VALUES (?, ?)", (digest, data))
            self._database.run(
                "INSERT INTO parts VALUES (?, ?, ?) "
                "ON CONFLICT (holder_id, role) DO UPDATE SET digest = excluded.digest",
                (holder_id, role, digest),
            )

    def get_bytes(self, holder_id: str, role: Role) -> bytes | None:
        rows = self._database.run(
            "SELECT data FROM parts JOIN blobs USING (digest) WHERE holder_id = ? AND role = ?", (holder_id, role)
        )
        return rows[0]["data"] if rows else None

    def put(self, holder_id: str, role: Role, record: BaseModel) -> None:
        self.put_bytes(holder_id, role, zlib.compress(record.model_dump_json().encode(), level=1))

    def get(self, holder_id: str, role: Role, kind: type[Record]) -> Record | None:
        data = self.get_bytes(holder_id, role)
        return None if data is None else unpacked(data, kind)

    def digest(self, holder_id: str, role: Role) -> str | None:
        """Changes when the part does, so it serves as a cache key."""
        rows = self._database.run("SELECT digest FROM parts WHERE holder_id = ? AND role = ?", (holder_id, role))
        return rows[0]["digest"] if rows else None

    def size(self, holder_id: str, role: Role) -> int:
        """In bytes. The part itself is not loaded."""
        rows = self._database.run(
            "SELECT length(data) AS size FROM parts JOIN blobs USING (digest) WHERE holder_id = ? AND role = ?",
            (holder_id, role),
        )
        return int(rows[0]["size"]) if rows else 0

    def drop(self, holder_id: str, role: Role) -> None:
        self._database.run("DELETE FROM parts WHERE holder_id = ? AND role = ?", (holder_id, role))

    def share(self, source_id: str, target_id: str, role: Role) -> None:
        self._database.run(
            "INSERT OR IGNORE INTO parts SELECT ?, role, digest FROM parts WHERE holder_id = ? AND role = ?",
            (target_id, source_id, role),
        )

    def put_report(self, holder_id: str, report: Attachment | None) -> None:
        self.drop(holder_id, "report")
        self.drop(holder_id, "reading")
        if report:
            self.put_bytes(holder_id, "report", report.data)
        if report and report.reading:
            self.put(holder_id, "reading", report.reading)

    def report(self, holder_id: str, name: str) -> Attachment:
        data = self.get_bytes(holder_id, "report") or b""
        return Attachment(name=name, data=data, reading=self.get(holder_id, "reading", Reading))

    def share_report(self, source_id: str, target_id: str) -> None:
        self.put_report(target_id, None)
        self.share(source_id, target_id, "report")
        self.share(source_id, target_id, "reading")
