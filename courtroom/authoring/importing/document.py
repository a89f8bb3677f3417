"""What every format is parsed into: blocks of text and tables, each at a depth."""

from dataclasses import dataclass, field

# Headings have the depths 1 to 6. A block belongs to the nearest block above it with a smaller depth.
BOLD_LINE = 7
PARAGRAPH = 8
ITEM = 9  # And one more for each list that it is nested in.


@dataclass
class Block:
    text: str
    depth: int = PARAGRAPH
    rows: list[list[str]] = field(default_factory=list)  # Of a table, all equally long.
    bold_rows: frozenset[int] = frozenset()
    is_numbered: bool = False

    @property
    def is_heading(self) -> bool:
        return self.depth <= BOLD_LINE

    @property
    def written(self) -> str:
        """Much as Markdown has it."""
        if self.depth >= ITEM:
            return f"{'  ' * (self.depth - ITEM)}- {self.text}"
        return f"{'#' * self.depth} {self.text}" if self.depth < BOLD_LINE else self.text


def table(rows: list[list[str]], bold_rows: frozenset[int] = frozenset(), depth: int = ITEM) -> Block:
    width = max(map(len, rows), default=0)
    return Block("", depth, [row + [""] * (width - len(row)) for row in rows], bold_rows)
