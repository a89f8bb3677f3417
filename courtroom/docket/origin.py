"""How the command knows a class that it has graded before."""

from collections.abc import Sequence
from hashlib import sha256

from courtroom.rubric import Rubric
from courtroom.store import Store
from courtroom.store.dockets import Docket, Entry, Origin


def rubric_digest(rubric: Rubric) -> str:
    return sha256(rubric.model_dump_json(exclude_defaults=True).encode()).hexdigest()


def earlier_docket(store: Store, origin: Origin, entries: Sequence[Entry]) -> Docket | None:
    """The class with this roster file and this folder, or with one of the two and mostly the same links.

    So a renamed roster is the same class, and next week's links under the old name, to a new folder, are not.
    """
    partly: list[Docket] = []
    for docket in store.dockets.all():
        if before := docket.terms.origin:
            same = (before.roster == origin.roster, before.out == origin.out)
            if all(same):
                return docket
            partly += [docket] * any(same)
    links = {entry.repo for entry in entries}
    for docket in partly:
        heard = [seat.entry.repo for seat in store.dockets.seats(docket.id) if seat.scorecard]
        if 2 * sum(link in links for link in heard) > len(heard):
            return docket
    return None
