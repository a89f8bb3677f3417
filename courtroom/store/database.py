"""The SQLite file: opening it, its format version, and transactions."""

import math
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from time import monotonic, sleep

from courtroom.errors import StoreError

FORMAT = 2
LOCK_SECONDS = 20
_PAGES_A_TURN = 8192  # 32 MB.
_SECONDS_BETWEEN_TURNS = 0.1  # A writer that waits looks this often.
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program holds it locked; close that program and try again",
    sqlite3.SQLITE_FULL: "the disk is full; free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk refused; it may be full, or over your quota",
    sqlite3.SQLITE_NOTADB: "the file is not a Courtroom store",
    sqlite3.SQLITE_CORRUPT: "the file is damaged; restore a copy, or move it away to start afresh",
    sqlite3.SQLITE_READONLY: "the file cannot be written to",
}


class Database:
    """One connection, which threads take in turn. Other processes may use the file at the same time."""

    def __init__(self, path: Path, durable: bool) -> None:
        self.path = path
        self._turn = RLock()
        with self._explained(), closing(sqlite3.connect(path.with_suffix(".lock"), timeout=LOCK_SECONDS)) as lock:
            # SQLite does not wait its turn when it first switches a file to WAL, but it does for this.
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            self._connection = sqlite3.connect(
                path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            self._connection.create_function("casefold", 1, str.casefold)  # SQLite's own lower() is for ASCII.
            try:
                self._prepare(durable)
            except BaseException:
                self._connection.close()
                raise

    def _prepare(self, durable: bool) -> None:
        (found,) = self._connection.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise StoreError(
                f"The store {self.path} has format {found}, and this release reads up to {FORMAT}. Upgrade Courtroom."
            )
        self._connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        self._connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        if found == 0:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            self._connection.executescript(
                "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; "
                f"BEGIN; {schema}; PRAGMA user_version = {FORMAT}; COMMIT;"
            )

    @property
    def format(self) -> int:
        return int(self.run("PRAGMA user_version")[0][0])

    def run(self, statement: str, values: Sequence[object] | Mapping[str, object] = ()) -> list[sqlite3.Row]:
        with self._turn, self._explained():
            return self._connection.execute(statement, values).fetchall()

    def run_script(self, script: str) -> None:
        """Within the open transaction, which sqlite3's own `executescript` would commit."""
        statement = ""
        for line in script.splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                self.run(statement)
                statement = ""

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. One inside another joins it."""
        with self._turn:
            if self._connection.in_transaction:
                yield
                return
            with self._explained(), self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield

    def shrink(self, may_rewrite: bool) -> None:
        """Gives free pages back to the disk a few at a time, so that others can write in between.

        A file from an earlier release cannot do that until it has been rewritten, which keeps them waiting.
        """
        if self.run("PRAGMA auto_vacuum")[0][0]:
            for turn in range(math.ceil(self.run("PRAGMA freelist_count")[0][0] / _PAGES_A_TURN)):
                sleep(_SECONDS_BETWEEN_TURNS if turn else 0)
                self._run_to_the_end(f"PRAGMA incremental_vacuum({_PAGES_A_TURN})")
        elif may_rewrite:
            self._run_to_the_end("PRAGMA auto_vacuum = INCREMENTAL; VACUUM")

    def _run_to_the_end(self, script: str) -> None:
        """sqlite3's `execute` would stop after the first page."""
        with self._turn, self._explained():
            if not self._connection.in_transaction:
                self._connection.executescript(script)

    def wipe_log(self) -> None:
        """What was deleted or replaced stays readable in the write-ahead log until the log is emptied."""
        deadline = monotonic() + LOCK_SECONDS
        with self._turn:
            while not self._connection.in_transaction and monotonic() < deadline:
                ((is_busy, _, _),) = self.run("PRAGMA wal_checkpoint(TRUNCATE)")
                if not is_busy:
                    return
                sleep(0.005)  # SQLite does not wait while another process works through the log.

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, error)  # The higher bits give details.
            raise StoreError(f"The store {self.path}: {cause}.") from error
