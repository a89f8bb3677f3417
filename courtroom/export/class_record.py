"""A class as it stands, which every export of a class starts from."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from courtroom.export.names import file_stems
from courtroom.record import Audit
from courtroom.rubric import Rubric
from courtroom.store import Store
from courtroom.store.dockets import Docket, Seat
from courtroom.store.records import Mark
from courtroom.text import shorten, told_apart

_LONGEST_LABEL = 32


@dataclass(frozen=True)
class ClassRecord:
    store: Store
    docket: Docket
    rubric: Rubric
    seats: list[Seat]

    @classmethod
    def load(cls, store: Store, docket_id: str) -> "ClassRecord":
        return cls(store, store.dockets.get(docket_id), store.dockets.rubric(docket_id), store.dockets.seats(docket_id))

    def reloaded(self) -> "ClassRecord":
        return self.load(self.store, self.docket.id)

    @cached_property
    def stems(self) -> list[str]:
        """Each seat's name for a file."""
        return file_stems(seat.entry.student for seat in self.seats)

    @cached_property
    def labels(self) -> dict[str, str]:
        """A short name for each seat, by its id. Namesakes are numbered in the roster's order."""
        return told_apart({seat.id: shorten(seat.entry.student, _LONGEST_LABEL) for seat in self.seats})

    @cached_property
    def marks(self) -> list[Mark]:
        return [mark for seat in self.seats if seat.scorecard for mark in seat.scorecard.marks]

    @property
    def open_flags(self) -> int:
        return sum(needs_review(mark) and mark.final_score is not None for mark in self.marks)

    @property
    def unscored(self) -> int:
        """Criteria, over all the verdicts."""
        return sum(mark.final_score is None for mark in self.marks)

    @property
    def ungraded(self) -> list[Seat]:
        """Those with no verdict, or with something unscored."""
        return [seat for seat in self.seats if not seat.scorecard or seat.scorecard.overall_score is None]

    def verdicts(self) -> Iterator[tuple[str, Audit]]:
        """Each verdict with its name for a file, one at a time."""
        for stem, seat in zip(self.stems, self.seats, strict=True):
            if seat.hearing and (audit := self.store.hearings.audit(seat.hearing.id)):
                yield stem, audit


def needs_review(mark: Mark) -> bool:
    return mark.final_score is None or (mark.flagged and not mark.reviewed)


def zipped(files: Iterable[tuple[str, str]]) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files:
            archive.writestr(name, text)
    return saved.getvalue()
