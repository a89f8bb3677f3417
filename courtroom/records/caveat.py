"""What a judge finds on looking behind a fact. The fact stands, and that judge weighs its check differently."""

from typing import Literal

from courtroom.records.frozen import Frozen

CaveatKind = Literal[
    "thin",  # The Prosecutor's: the check is met, but only in part of what it is there for.
    "nominal",  # The Prosecutor's: it is met in name only.
    "hollow",  # The Prosecutor's: it is met by something that has no other use than to meet it.
    "cannot_run",  # The Tech Lead's: it is met by code that could not run.
    "may_not_run",  # The Tech Lead's: it is met by code that needs a repair before it runs.
    "near_miss",  # The Defense's: it is not met, but much of the work is there.
    "another_way",  # The Defense's: it is not met, but its end is reached.
]


class Caveat(Frozen):
    kind: CaveatKind
    text: str  # With where to see it.
    location: str = ""

    @property
    def is_in_favour(self) -> bool:
        """One in the student's favour bears on a failed check, and any other on a met one."""
        return self.kind in ("near_miss", "another_way")
