"""What a page is given to work with."""

from dataclasses import dataclass

from courtroom.request import Access
from courtroom.store import Store


@dataclass(frozen=True)
class Visit:
    store: Store
    access: Access  # What this server lets a clone reach.
