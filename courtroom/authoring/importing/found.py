"""A criterion as the page has it, and all else that is learnt in looking for them."""

import re
from dataclasses import dataclass, field

from courtroom.authoring.importing.outline import Entry
from courtroom.authoring.importing.vocabulary import PART
from courtroom.authoring.importing.worth import Worth, read_line

_NUMBERING = re.compile(r"^(\d{1,2}(\.\d{1,2})*[.)]|\d{1,2}(\.\d{1,2})+|[A-Za-z][.)]:?|[IVX]+\.|\d\ufe0f?\u20e3)\s+")


@dataclass(eq=False)
class Found:
    """A criterion, as the page has it."""

    entry: Entry
    levels: list[Entry] = field(default_factory=list)  # With none, it is met or not.
    worth: Worth | None = None
    groups: tuple[Entry, ...] = ()  # The outermost first.
    alternatives: list["Found"] = field(default_factory=list)
    is_bonus: bool = False

    @property
    def name(self) -> str:
        name = name_of(self.entry)
        return f"Bonus {name}" if self.is_bonus and name[:1].islower() else name  # As after "2 bonus points".

    @property
    def most(self) -> float:
        """0 where the page gives no points."""
        if self.worth:
            return self.worth.most
        return max((level.worth.most for level in self.levels if level.worth), default=0)


@dataclass
class Findings:
    criteria: list[Found] = field(default_factory=list)
    extras: list[Entry] = field(default_factory=list)  # Bonus points and deductions.
    totals: list[float] = field(default_factory=list)  # All that the page states, of sections too.
    scales: list[list[Entry]] = field(default_factory=list)  # Levels that are no one criterion's.
    repeats: list[Entry] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_in_bonus: bool = False  # All that is looked at is a bonus already.


def name_of(entry: Entry) -> str:
    """Without its number, its range of scores and its ornaments."""
    line = entry.line
    name = line.words.partition("\n")[0] if entry.is_heading and not line.detail.startswith("(") else line.name
    if line.detail and PART.fullmatch(name):
        name = f"{name}: {read_line(line.detail).name}"
    name = re.sub(r"^[^\w(\[\"'.@`#<$/]+|[^\w)\]\"'?+#%>/]+$", "", name)
    return _NUMBERING.sub("", re.sub(r"[\s:]*\(\d+( ?[-–] ?\d+| levels)\)$", "", name))
