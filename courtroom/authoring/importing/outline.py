"""The page as a tree, in which a heading, an item, a table's row and a level are all entries."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from courtroom.authoring.importing.worth import CHECKBOX, Line, Worth


@dataclass(eq=False)
class Entry:
    line: Line
    source: str = ""  # As the page has it. A level in a table's cell has none, since its row has it all.
    children: list["Entry"] = field(default_factory=list)
    is_heading: bool = False
    is_paragraph: bool = False
    is_numbered: bool = False
    is_row: bool = False
    is_level: bool = False  # A table's layout leaves no doubt of it.
    is_extra: bool = False  # It stands below the table's total.
    label: str = ""  # Of a level.
    weight: Worth | None = None
    doubt: str = ""  # About how its row was read.

    @property
    def worth(self) -> Worth | None:
        return self.line.worth

    @property
    def is_box(self) -> bool:
        """One to tick."""
        return bool(CHECKBOX.match(self.source.lstrip(" -")))

    def walk(self) -> Iterator["Entry"]:
        yield self
        for child in self.children:
            yield from child.walk()


def prose(text: str, source: str) -> Entry:
    """Text in which nothing is looked for."""
    return Entry(Line(text, text, ""), source, is_paragraph=True)
