"""Diagrams drawn with characters, laid out as any other drawing is."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from courtroom.intake.report.child.geometry import Box
from courtroom.intake.report.child.labels import MOST_LINES, blocks, drawing_of, labels_of
from courtroom.records.exhibit import Figure
from courtroom.records.report import Drawing

_INK = r"\u2500-\u257f▼▲►◄▶◀↓↑→←↘↙⬇➔⟶∥|"
_ACROSS = re.compile(r"[-─═━=]*[>→►▶➔⟶]|[<←◄◀][-─═━=]+|[-─═━]{2,}")
_DOWN = re.compile(r"[|│║┃▼↓⬇v]+")
_STROKE = re.compile(rf"[{_INK}]|[-=+_]{{2,}}>?|[-=]>|(?<!\S)[+vV^/\\]+(?!\S)|(?<=--)v(?=--)")
_RUN = re.compile(r"\S+(?: \S+)*")
_WORD = re.compile(r"\S+")
_ARROWHEAD = re.compile(r"[▼►▶↓→⬇➔⟶↘↙]|[-─=]>|(?<![^\s─-])[vV](?![^\s─-])")
_BRANCH = re.compile(r"[+├└╠╚|\\`][-─═]+[>►▶→]?\s*[\[(]?$")
_FILE_NAME = re.compile(r"\w\.[a-z]{2,4}\b|\w/$")
_FRAMED = re.compile(r"[│║┃├└╠╚]|[+|\\`][-─]{2}|\|[^|]*\|(?:\s+\|[^|]*\|)*$|.*\|\s*[-=]+>\s*\|")
_LEAST_STRUCTURE = 3  # Lines.
_LONGEST_GAP = 3  # Lines with no stroke.
_WIDEST = 240
_ROW = 2  # A character is about twice as tall as it is wide.


def art_spans(lines: list[str]) -> Iterator[range]:
    """Runs of lines that are largely strokes, with the labels among and around them."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    runs: list[list[int]] = []
    for position, index in enumerate(filled):
        if not _is_drawn(lines[index]):
            continue
        between = filled[runs[-1][-1] + 1 : position] if runs else []
        if runs and len(between) <= _LONGEST_GAP and all(_is_label(lines[other]) for other in between):
            runs[-1].append(position)
        else:
            runs.append([position])
    for run in runs:
        first, last = max(0, run[0] - 1), min(len(filled) - 1, run[-1] + 1)
        first, last = first + (not _is_label(lines[filled[first]])), last - (not _is_label(lines[filled[last]]))
        if sum(_is_structure(lines[filled[position]]) for position in run) >= _LEAST_STRUCTURE:
            yield range(filled[min(first, run[0])], filled[max(last, run[-1])] + 1)


def _is_drawn(line: str) -> bool:
    line = line.strip()[:_WIDEST]
    strokes = _STROKE.findall(line)
    if not strokes or line.startswith(("•", "●", "○", "- ")):
        return False
    return bool(_STROKE.match(line)) or (len(_STROKE.sub(" ", line).split()) <= 3 * len(strokes) + 1)


def _is_structure(line: str) -> bool:
    """Prose has arrows too, but never a line of strokes alone, or a label between the sides of a box."""
    line = line.strip()[:_WIDEST]
    return not _STROKE.sub("", line).strip() or bool(_FRAMED.match(line))


def _is_label(line: str) -> bool:
    line = line.strip()
    return _is_drawn(line) or (
        all(len(run.split()) <= 8 for run in _RUN.findall(line)) and not line.endswith((".", ":"))
    )


def art_drawing(source: str, page: int, is_name: Callable[[str], object]) -> tuple[Drawing, frozenset[int]] | None:
    """The drawing, and which of its labels hang from a branch of a tree. None for a listing of files."""
    rows = [line.expandtabs(4)[:_WIDEST] for line in source.split("\n")[:MOST_LINES]]
    blanked = [_STROKE.sub(lambda match: " " * len(match[0]), row) for row in rows]
    runs = [(y, run) for y, row in enumerate(blanked) for run in _labels_in(row, is_name)]
    runs = runs[:MOST_LINES]
    if 3 * sum(bool(_FILE_NAME.search(run[0].split()[0])) for _, run in runs) >= len(runs):
        return None
    boxes = [Box(run.start(), y * _ROW, run.end(), (y + 1) * _ROW) for y, run in runs]
    # A line that an arrow or a branch leads to starts a label, even right under another.
    led = {n for n, (y, run) in enumerate(runs) if re.search(r"[>→►▶─-]\s*$", rows[y][: run.start()])}
    groups = [part for group in blocks(boxes, 0.25) for part in _parted(group, led)]
    labels = labels_of(groups, boxes, [run[0] for _, run in runs])
    fields = drawing_of(labels, _strokes(rows, blanked)) | {"arrows": len(_ARROWHEAD.findall(source))}
    hanging = (_BRANCH.search(rows[y][: run.start()]) for y, run in (runs[group[0]] for group in groups))
    figure = Figure(form="text_art", page=page, text=source)
    return Drawing(figure=figure, **fields), frozenset(index for index, hangs in enumerate(hanging) if hangs)


def _labels_in(row: str, is_name: Callable[[str], object]) -> Iterator[re.Match[str]]:
    """Runs of words. Where space is tight, only one blank may part names that are known."""
    for run in _RUN.finditer(row):
        words = list(_WORD.finditer(row, *run.span()))
        if len(words) > 1 and all(is_name(word[0]) and word[0][-1].isalpha() for word in words):
            yield from words
        elif re.search(r"\w\w", run[0]):
            yield run


def _parted(group: list[int], starts: set[int]) -> list[list[int]]:
    parts: list[list[int]] = []
    for index in group:
        if parts and index not in starts:
            parts[-1].append(index)
        else:
            parts.append([index])
    return parts


def _strokes(rows: list[str], blanked: list[str]) -> list[Box]:
    inked = [
        "".join(a if b == " " else " " for a, b in zip(*pair, strict=True)) for pair in zip(rows, blanked, strict=True)
    ]
    columns = ("".join(column) for column in zip_longest(*inked, fillvalue=" "))
    across = [
        Box(run.start() - 0.3, y * _ROW + 0.8, run.end() + 0.3, y * _ROW + 1.2)
        for y, row in enumerate(inked)
        for run in _ACROSS.finditer(row)
    ]
    down = [
        Box(x + 0.3, run.start() * _ROW, x + 0.7, run.end() * _ROW)
        for x, column in enumerate(columns)
        for run in _DOWN.finditer(column)
    ]
    return across + down
