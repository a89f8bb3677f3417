"""Python files and notebooks as syntax trees, and places in them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from courtroom.analysis.casefile import EXCERPT_LINES, Excerpt
from courtroom.records.notebook import notebook_cells

PYTHON = Language(tree_sitter_python.language())
DEEPEST_INDENT = 400  # Python refuses over 100 levels, and the parser's scanner overflows not far beyond.
REMEMBERED_NODES = 20_000  # A function is followed many times, and the parser makes its nodes and texts anew for each.
_TOO_DEEP = re.compile(rf"^(?: {{{DEEPEST_INDENT}}}|\t{{100}})[ \t]*\w.*:$", re.MULTILINE)
_CELL_MAGIC_AROUND_PYTHON = re.compile(r"\s*%%(time|timeit|capture|prun|writefile .*\.py)\b")
_LINE_MAGIC_AROUND_PYTHON = re.compile(r"^([ \t]*)%time(?:it)? +(?:-[nr] *\d+ +)*(?=\w)", re.MULTILINE)
# A line after `%`, `!` or `?`, or a common command that IPython also runs bare.
_MAGIC = r"(?:\w+ *= *)?(?:%(?! )|!(?!=)|\?)|(?:pip|conda|cd|ls|mkdir) +[\w.~/-]"
_MAGIC_LINE = re.compile(rf"^([ \t]*)(?:(?:{_MAGIC})(?:.*\\\n)*.*|[\w.]+\?\??)$", re.MULTILINE)


class Cell(NamedTuple):
    number: int  # From 1, Markdown cells included.
    first_row: int


@dataclass(eq=False)
class Source:
    path: str
    text: str
    root: Node
    cells: tuple[Cell, ...] = ()
    problem: str = ""  # Why it, or a cell of it, does not parse.

    @property
    def is_readable(self) -> bool:
        return not self.problem or bool(self.cells)

    def identifiers(self, pattern: str) -> Iterator["Site"]:
        """Where a name that matches is written as code, and not in a string or comment."""
        for match in re.finditer(rf"\b(?:{pattern})\b".encode(), self.text.encode(errors="replace")):
            node = self.root.descendant_for_byte_range(*match.span())
            if node is not None and node.type == "identifier":
                yield Site(self, node)


class Site(NamedTuple):
    source: Source
    node: Node

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    @property
    def code(self) -> str:
        return text_of(self.node)

    @property
    def location(self) -> str:
        cells = self.source.cells
        if not cells:
            return f"{self.path}:{self.line}"
        index = bisect_right(cells, self.line - 1, key=lambda cell: cell.first_row) - 1
        return f"{self.path}:cell {cells[index].number}"

    @property
    def excerpt(self) -> Excerpt:
        first = self.line
        last = min(max(self.node.end_point[0] + 1, first + 2), first + EXCERPT_LINES - 1)
        lines = self.source.text.split("\n", last)[first - 1 : last]
        return Excerpt(self.location, "\n".join(lines).rstrip(), None if self.source.cells else first)

    def within(self, *kinds: str) -> "Site | None":
        """The nearest construct of these kinds around this place."""
        node = self.node.parent
        while node is not None and node.type not in kinds:
            node = node.parent
        return None if node is None else Site(self.source, node)


@lru_cache(REMEMBERED_NODES)
def text_of(node: Node | None) -> str:
    return "" if node is None else (node.text or b"").decode(errors="replace")


@lru_cache(REMEMBERED_NODES)
def children(node: Node | None) -> tuple[Node, ...]:
    """The named children, without comments."""
    return () if node is None else tuple([child for child in node.named_children if not child.is_extra])


def parse(path: str, text: str) -> Source:
    if path.endswith(".ipynb"):
        return _parse_notebook(path, text)
    if _TOO_DEEP.search(text):
        return Source(path, text, _tree(""), problem="it is nested more deeply than Python allows")
    root = _tree(text)
    return Source(path, text, root, problem=f"syntax error at line {_error_line(root)}" if root.has_error else "")


def _tree(text: str) -> Node:
    return Parser(PYTHON).parse(text.encode(errors="replace")).root_node


def _error_line(node: Node) -> int:
    while not node.is_error and (broken := next((child for child in node.children if child.has_error), None)):
        node = broken
    return node.start_point[0] + 1


def _parse_notebook(path: str, text: str) -> Source:
    notebook = notebook_cells(text)
    if notebook is None:
        return Source(path, text, _tree(""), problem="it is not a valid notebook")
    cells, bodies, broken, row = [], [], [], 0
    for number, _, written in (cell for cell in notebook if cell.kind == "code"):
        body = without_magics(written)
        if body is None:
            broken.append(str(number))
        bodies.append(body or "")
        cells.append(Cell(number, row))
        row += bodies[-1].count("\n") + 3  # Two blank lines keep an excerpt inside its cell.
    joined = "\n\n\n".join(bodies)
    problem = f"syntax error in cell {', '.join(broken)}" if broken else ""
    return Source(path, joined, _tree(joined), tuple(cells), problem)


def without_magics(cell: str) -> str | None:
    """A cell as plain Python, or None if it does not parse."""
    if cell.lstrip().startswith("%%") and not _CELL_MAGIC_AROUND_PYTHON.match(cell):
        return ""
    plain = _MAGIC_LINE.sub(r"\1pass", _LINE_MAGIC_AROUND_PYTHON.sub(r"\1", cell))
    return next((body for body in (cell, plain) if not parse("cell.py", body).problem), None)
