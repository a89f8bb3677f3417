"""A challenge looks behind a fact for one judge, and what it finds goes with that fact as a caveat."""

from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import NamedTuple

from courtroom.analysis.casefile import Casefile
from courtroom.records.caveat import CaveatKind
from courtroom.records.locations import parse_location
from courtroom.records.verdict import Evidence


class Remark(NamedTuple):
    text: str
    location: str = ""

    @property
    def located(self) -> str:
        label = parse_location(self.location).label
        return f"{self.text.removesuffix('.')} ({label})." if label else self.text


Look = Callable[[Casefile, Evidence], Remark | None]


@dataclass(frozen=True)
class Challenge:
    kind: CaveatKind
    about: tuple[str, ...]
    found: bool
    look: Look

    def bears_on(self, fact: Evidence) -> bool:
        is_about = any(one == fact.evidence_class or fnmatchcase(fact.evidence_id, one) for one in self.about)
        return is_about and fact.found is self.found


def challenge(kind: CaveatKind, *about: str, found: bool) -> Callable[[Look], Challenge]:
    """`about` holds globs of facts' ids, or classes of evidence. It is tried where such a fact has this answer."""
    return lambda look: Challenge(kind, about, found, look)
