"""What a class has put into Canvas. By it we tell our own grades from other people's, and resume a post."""

from datetime import datetime

from pydantic import Field

from courtroom.canvas.address import Address
from courtroom.errors import CourtroomError
from courtroom.records.frozen import Frozen
from courtroom.store import Store

RubricPoints = dict[str, float]  # By the id of a row of Canvas's rubric.


class Ours(Frozen):
    """One student's. While a post is under way, Canvas may hold either what was there or what was sent."""

    grades: tuple[str, ...] = ("",)
    rubrics: tuple[RubricPoints, ...] = ({},)
    comments: tuple[str, ...] = ()  # A digest of each that was ever sent.


class Sending(Frozen):
    since: datetime
    job: int | None = None  # None until Canvas has answered.


class Ledger(Frozen):
    address: Address
    students: dict[int, Ours] = Field(default_factory=dict)  # By Canvas's id.
    sending: Sending | None = None


class _Ledgers(Frozen):
    all: tuple[Ledger, ...] = ()  # One for each assignment, the last used first.


def linked_address(store: Store, docket_id: str) -> Address | None:
    """The assignment that the class was last pulled from, or posted to."""
    return next((ledger.address for ledger in _ledgers(store, docket_id)), None)


def link(store: Store, docket_id: str, address: Address) -> None:
    with store.database.transaction():
        ledger = read_ledger(store, docket_id, address)
        write_ledger(store, docket_id, ledger, ledger)


def read_ledger(store: Store, docket_id: str, address: Address) -> Ledger:
    return next((one for one in _ledgers(store, docket_id) if one.address == address), Ledger(address=address))


def write_ledger(store: Store, docket_id: str, before: Ledger, after: Ledger) -> Ledger:
    """Of two who post at once, the second is stopped here."""
    with store.database.transaction():
        store.dockets.get(docket_id)  # Another tab may have deleted the class.
        if read_ledger(store, docket_id, before.address) != before:
            raise CourtroomError("This class is being posted from somewhere else too. Look at the changes again.")
        others = [one for one in _ledgers(store, docket_id) if one.address != after.address]
        store.parts.put(docket_id, "canvas", _Ledgers(all=(after, *others)))
    return after


def _ledgers(store: Store, docket_id: str) -> tuple[Ledger, ...]:
    return (store.parts.get(docket_id, "canvas", _Ledgers) or _Ledgers()).all
