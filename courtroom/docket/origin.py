"""How the command knows a class that it has graded before."""

from collections.abc import Sequence
from hashlib import sha256

from courtroom.records.rubric import Rubric
from courtroom.store import Store
from courtroom.store.classes import Docket, Entry, Origin


def rubric_digest(rubric: Rubric) -> str:
    return sha256(rubric.model_dump_json(exclude_defaults=True).encode()).hexdigest()


def earlier_docket(store: Store, origin: Origin, entries: Sequence[Entry]) -> Docket | None:
    """The class that was last written to this folder, if the roster has the same name or mostly the same links.

    So a renamed roster is the same class, and a new folder is always a new one.
    """
    in_folder = [one for one in store.dockets.all() if one.terms.origin and one.terms.origin.out == origin.out]
    for docket in in_folder:
        if docket.terms.origin and docket.terms.origin.roster == origin.roster:
            return docket
    links = {entry.repo for entry in entries}
    for docket in in_folder:
        heard = [student.entry.repo for student in store.dockets.students(docket.id) if student.scorecard]
        if 2 * sum(link in links for link in heard) > len(heard):
            return docket
    return None
