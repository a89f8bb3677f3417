"""A PDF to blocks. Ruled tables are found by their lines, and the rest by its type and its gaps."""

import io
import logging
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pdfplumber
from pdfplumber.utils.clustering import cluster_objects

from courtroom.authoring.importing.document import BOLD_LINE, ITEM, PARAGRAPH, Block, table
from courtroom.authoring.importing.vocabulary import role_of
from courtroom.authoring.importing.worth import read_line, worth_alone
from courtroom.errors import CourtroomError

MOST_PAGES = 40
_BULLET = re.compile(r"([•◦▪●○■·*–\uf0b7\uf0a7o-]|\(cid:\d+\))\s+")
_NUMBERED = re.compile(r"(\d{1,2}|[a-z])[.)]\s")
_CELL_GAP = 0.9  # Of the type's size.

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # It warns of every odd font.


@dataclass
class _Line:
    cells: list[tuple[float, str]]  # Runs of words with wide gaps between them, each with its left edge.
    top: float
    size: float
    bold_words: str  # Those that it opens with.
    is_full: bool  # It reaches the right margin, so the next line may go on from it.

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.cells)

    @property
    def opens_level(self) -> bool:
        return self.text[0].isdigit() and read_line(self.text).worth is not None


def pdf_blocks(name: str, data: bytes) -> list[Block]:
    try:
        with pdfplumber.open(io.BytesIO(data)) as pdf:
            pages = len(pdf.pages)
            parts = [part for page in pdf.pages if pages <= MOST_PAGES for part in _parts(page)]
    except Exception as error:  # pdfminer raises errors of every kind on a damaged file.
        raise CourtroomError(f"Rubric {name} cannot be read: the PDF is damaged, or has a password.") from error
    if pages > MOST_PAGES:
        raise CourtroomError(f"Rubric {name} has over {MOST_PAGES} pages. Save the pages that hold the rubric.")
    if not parts:
        raise CourtroomError(f"Rubric {name} has no text, and may be a scan. Paste its text instead.")
    return _blocks(parts)


def _parts(page: Any) -> list[_Line | Block]:
    placed: list[tuple[float, _Line | Block]] = []
    for found in page.find_tables():
        rows = [part for row in found.extract(x_tolerance_ratio=0.15) for part in _unstacked(row)]
        if len(rows[0]) > 1:
            placed.append((found.bbox[1], table(rows)))
            page = page.outside_bbox(found.bbox, strict=False)
    words = page.extract_words(x_tolerance_ratio=0.15, return_chars=True)
    margin = max([page.width * 0.8, *(word["x1"] for word in words)])
    lines = [_line(group, margin) for group in cluster_objects(words, "bottom", 3)]
    placed += [(line.top, line) for line in lines if not (line is lines[-1] and line.text.isdigit())]
    return [part for _, part in sorted(placed, key=lambda one: one[0])]


def _unstacked(row: list[str | None]) -> list[list[str]]:
    """One ruled row may hold several items, each on a line with its points."""
    cells = [(cell or "").split("\n") for cell in row]
    if len(set(map(len, cells))) == 1 and any(sum(map(bool, map(worth_alone, lines))) > 1 for lines in cells):
        return [["" if role_of(cell) == "points" else cell for cell in line] for line in zip(*cells, strict=True)]
    return [[re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", cell or "").replace("\n", " ") for cell in row]]


def _line(words: list[Any], margin: float) -> _Line:
    words = sorted(words, key=lambda word: word["x0"])
    size = round(words[-1]["chars"][0]["size"], 1)
    cells = [(words[0]["x0"], words[0]["text"])]
    for before, word in pairwise(words):
        is_marker = len(cells) == 1 and any(form.fullmatch(f"{cells[0][1]} ") for form in (_BULLET, _NUMBERED))
        if word["x0"] - before["x1"] > size * _CELL_GAP and not is_marker:
            cells.append((word["x0"], word["text"]))
        else:
            cells[-1] = (cells[-1][0], f"{cells[-1][1]} {word['text']}")
    plain = (
        n for n, word in enumerate(words) if not re.search("bold|BX|medi|demi", word["chars"][0]["fontname"], re.I)
    )
    bold = " ".join(word["text"] for word in words[: next(plain, len(words))])
    return _Line(cells, words[0]["top"], size, bold, words[-1]["x1"] > margin * 0.85)


def _blocks(parts: list[_Line | Block]) -> list[Block]:
    sizes = Counter(part.size for part in parts if isinstance(part, _Line) for _ in part.text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size > usual * 1.1), reverse=True)
    blocks: list[Block] = []
    edges: list[float] = []  # Of the columns of the unruled table that is being read.
    above: _Line | None = None
    for part in parts:
        if isinstance(part, Block):
            _add_ruled_table(blocks, part)
            edges, above = [], None
            continue
        is_close = above is not None and 0 < part.top - above.top < part.size * 1.6
        if len(part.cells) > 1 and part.size not in larger:
            if len(edges) != len(part.cells):
                blocks.append(table([]))
            edges = [left for left, _ in part.cells]
            blocks[-1].rows.append([text for _, text in part.cells])
        elif edges and is_close and part.cells[0][0] > edges[-1] - 2:
            blocks[-1].rows[-1][-1] += f" {part.text}"
        else:
            block = _text_block(part, larger)
            goes_on = (
                is_close and above and above.is_full and not edges and not part.bold_words and not part.opens_level
            )
            if goes_on and block.depth == PARAGRAPH and not blocks[-1].is_heading:
                blocks[-1].text += f" {part.text}"
            else:
                blocks.append(block)
            edges = []
        above = part
    return [Block(" ".join(block.rows[0])) if len(block.rows) == 1 else block for block in blocks]


def _add_ruled_table(blocks: list[Block], ruled: Block) -> None:
    """One that goes on over a page break is one table."""
    if blocks and blocks[-1].rows and len(blocks[-1].rows[0]) == len(ruled.rows[0]):
        blocks[-1].rows += ruled.rows
    else:
        blocks.append(ruled)


def _text_block(line: _Line, larger: list[float]) -> Block:
    if line.size in larger:
        return Block(line.text, min(larger.index(line.size) + 1, BOLD_LINE - 1))
    if bullet := _BULLET.match(line.text):
        return Block(line.text[bullet.end() :], ITEM + int(line.cells[0][0] // 15))
    if line.bold_words == line.text:
        return Block(line.text, BOLD_LINE)
    if line.bold_words:  # A name that is run in with its description.
        return Block(f"{line.bold_words.rstrip(':.')}: {line.text.removeprefix(line.bold_words).strip(' :')}", ITEM)
    return Block(line.text, ITEM + int(line.cells[0][0] // 15) if _NUMBERED.match(line.text) else PARAGRAPH)
