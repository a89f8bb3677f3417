"""What a page is given to work with."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from courtroom.paths import home
from courtroom.records.request import Access
from courtroom.store import Store
from courtroom.ui.serving.sign_in import signed_in_name


@dataclass(frozen=True)
class Visit:
    store: Store
    access: Access  # What this server lets a clone reach.


def shared_store() -> Store:
    return _store_in(home())


@cache
def _store_in(folder: Path) -> Store:
    """One for each home folder, shared by every session."""
    return Store(signed_in=signed_in_name)
