"""Structure that was typed by hand or flattened by copying: bullets, headings and tables inside plain paragraphs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, groupby

from courtroom.authoring.importing.document import ITEM, PARAGRAPH, Block, table
from courtroom.authoring.importing.vocabulary import CHOICE, is_level_name, role_of
from courtroom.authoring.importing.worth import CHECKBOX, read_line, worth_alone

EMPTY_CELL = "\u2060"  # Stands before a row's opening tab, which Markdown would take for an indent.
_TALLEST_ROW = 30
_HEADING = re.compile(r"\s*(#{1,6}) +(.+)")
_BULLET = re.compile(r"(\s*)[-*•◦▪●○■·][ \t]+(.+)")


def with_typed_structure(blocks: list[Block]) -> list[Block]:
    parts = [part for block in blocks for part in ([block] if block.rows else _parts(block))]
    return list(_with_flattened_tables(parts))


def _parts(block: Block) -> Iterator[Block]:
    for has_cells, group in groupby(_whole_rows(block.text.split("\n")), lambda line: "\t" in line.strip()):
        lines = [line.replace(EMPTY_CELL, "") for line in group]
        rows = [[cell.strip() for cell in line.split("\t")] for line in lines]
        if has_cells and block.depth == PARAGRAPH and (len(rows) > 1 or role_of(rows[0][0]) == "name"):
            yield table(rows)
        else:
            yield from _lines(lines, block)


def _whole_rows(lines: list[str]) -> list[str]:
    """A break inside a copied cell spreads its row over several lines, whose tabs add up to a whole row's."""
    width = max(line.count("\t") for line in lines)
    rows: list[str] = []
    place = 0
    while place < len(lines):
        tabs = list(accumulate(line.count("\t") for line in lines[place : place + _TALLEST_ROW]))
        is_broken = width > 2 and tabs[0] and width in tabs and not worth_alone(lines[place].rpartition("\t")[2])
        end = place + (tabs.index(width) + 1 if is_broken else 1)
        if rows and not tabs[0] and rows[-1].count("\t") == width > 2 and "\n" in rows[-1] and tabs[1:2] > [0]:
            rows[-1] += f"\n{lines[place]}"  # The rest of its last cell.
        else:
            rows.append("\n".join(lines[place:end]))
        place = end
    return rows


def _lines(lines: list[str], whole: Block) -> list[Block]:
    """A line goes on from the one above, unless it has marks of its own or heads lines that do."""
    blocks: list[Block] = []
    depth = whole.depth
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        text = " ".join(line.split())
        if heading := _HEADING.fullmatch(line):
            blocks.append(Block(heading[2], len(heading[1])))
        elif bullet := _BULLET.fullmatch(line):
            blocks.append(Block(bullet[2], max(depth, ITEM) + len(bullet[1]) // 2))
        elif blocks and _is_marked(text):
            blocks.append(Block(text, depth if depth == PARAGRAPH else depth + 1))
        elif not blocks or (depth == PARAGRAPH and _is_title(text) and (_is_marked(following) or CHOICE.search(text))):
            blocks.append(replace(whole, text=text))
        else:
            blocks[-1].text += f"\n{text}"
    return [block for block in blocks if block.text.strip()]


def _is_marked(text: str) -> bool:
    line = read_line(text)
    return bool(line.worth or CHECKBOX.match(text) or (line.detail and is_level_name(line.name)))


def _is_title(text: str) -> bool:
    return len(text) < 100 and "\n" not in text and not text[:1].islower() and not text.endswith((".", ":", "!", ","))


def _with_flattened_tables(blocks: list[Block]) -> Iterator[Block]:
    """Copied from a browser, cells that hold paragraphs come one below another, under a header that kept its tab."""
    rows: list[list[str]] = []
    for block in blocks:
        if rows and not block.is_heading and not block.rows:
            if block.depth == PARAGRAPH and rows[-1][1] and (_is_title(block.text) or len(rows) == 1):
                rows.append([block.text, ""])
            else:
                rows[-1][1] = f"{rows[-1][1]}\n{block.text}".strip()
            continue
        if rows:
            yield table(rows)
        rows = block.rows if [len(row) for row in block.rows] == [2] else []
        if not rows:
            yield block
    if rows:
        yield table(rows)
