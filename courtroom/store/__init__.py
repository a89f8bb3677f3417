"""Everything that Courtroom keeps, in one SQLite file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from courtroom.errors import CourtroomError, StoreError
from courtroom.paths import home
from courtroom.store.corrections import Corrections
from courtroom.store.database import Database
from courtroom.store.dockets import Dockets
from courtroom.store.grader import Grader
from courtroom.store.hand_ins import HandIns
from courtroom.store.hearings import Hearings
from courtroom.store.migration import upgrade
from courtroom.store.parts import Parts
from courtroom.store.votes import Votes


class Store:
    """Safe to share between threads. Each process opens its own."""

    def __init__(self, path: Path | None = None, *, durable: bool = True, signed_in: Callable[[], str] = str) -> None:
        """Unless `durable`, commits do not wait for the disk: for work that can be done again after a power cut."""
        self.database = Database(path or home() / "courtroom.sqlite", durable)
        self.parts = Parts(self.database)
        self.votes = Votes(self.database)
        self.grader = Grader(self.database.path.parent, signed_in)
        self.corrections = Corrections(self.database, self.grader)
        self.hand_ins = HandIns(self.database)
        self.hearings = Hearings(self.database, self.parts, self.corrections, self.hand_ins)
        self.dockets = Dockets(self.database, self.hearings, self.hand_ins)
        upgrade(self.database, self.parts, self.hearings, self.hand_ins)

    def delete_hearing(self, hearing_id: str) -> None:
        with self.database.transaction():
            if self.hearings.get(hearing_id).status == "running":
                raise CourtroomError("This hearing is running. Stop it first.")
            self.database.run("DELETE FROM hearings WHERE id = ?", (hearing_id,))
            self.corrections.drop_orphans()
        self._give_space_back()

    def delete_docket(self, docket_id: str) -> None:
        with self.database.transaction():
            self.dockets.delete(docket_id)
            self.corrections.drop_orphans()
        self._give_space_back()

    def _give_space_back(self) -> None:
        is_grading = any(one.status == "running" for one in self.hearings.where("status = 'running'", ()))
        with suppress(StoreError):  # The deletion stands. On a busy or full disk, the space comes back with the next.
            self.database.shrink(may_rewrite=not is_grading)
        self.database.wipe_log()
