"""CSV, TSV and xlsx files, as people save them."""

import codecs
import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from courtroom.errors import CourtroomError
from courtroom.text import decode

MOST_ROWS = 20_000
MOST_COLUMNS = 1_000
_DELIMITERS = "\t;,|"  # On a tie the first wins: commas also stand inside names and numbers.
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x01-\x08\x0e-\x1f\u200b\u200e\u200f\u2060\ufeff]")
_HYPERLINK = re.compile(r'=HYPERLINK\(\s*"([^"]+)"', re.IGNORECASE)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "latin-1"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_NUMBER = re.compile(r"(?=.*\d)(?P<whole>\d{1,3}(?:[ .,']\d{3})+(?=[.,])|\d*)(?:[.,](?P<part>\d+))?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")

_RawLine = tuple[list[str], str]  # Its cells as they are written, quotation marks and all, and its line ending.

csv.field_size_limit(50_000_000)  # A Moodle worksheet holds each student's online text, with its pictures.


@dataclass(frozen=True)
class Sheet:
    """Empty rows are kept, so a row's index is its place in the file. Cells are trimmed, and rows equally long."""

    rows: list[list[str]]
    title: str = ""  # In a workbook.
    delimiter: str = ""  # In a text file.


@dataclass(frozen=True)
class TableExcerpt:
    """Some rows and columns of a sheet."""

    rows: frozenset[int]
    columns: frozenset[int]


def read_sheets(name: str, data: bytes, follow_links: bool = False) -> list[Sheet]:
    """Every visible sheet that is not empty. With `follow_links`, a cell that links to the web gives its address."""
    if data.startswith(_OLD_EXCEL):
        raise CourtroomError(f"{name} is an old or encrypted Excel file. Save it as .xlsx or CSV, with no password.")
    sheets = _workbook_sheets(name, data, follow_links) if data.startswith(b"PK\x03\x04") else [_text_sheet(name, data)]
    if filled := [sheet for sheet in sheets if any(map(any, sheet.rows))]:
        return filled
    raise CourtroomError(f"{name} is empty.")


def parse_number(cell: str) -> Decimal | None:
    """With a decimal point or comma. None for anything else, `1,000` included, which could be either."""
    text = normalize("NFKC", cell)
    if re.fullmatch(r"\d(\.\d+)?e[+-]?0?\d", text, re.IGNORECASE):
        return Decimal(text)
    match = None if _THOUSANDS_OR_DECIMALS.fullmatch(text) else _NUMBER.fullmatch(text)
    return match and Decimal(re.sub(r"\D", "", match["whole"]) + "." + (match["part"] or "0"))


def with_cells(
    name: str, data: bytes, sheet: Sheet, cells: Mapping[tuple[int, int], str], excerpt: TableExcerpt | None = None
) -> bytes:
    """The file, or an excerpt, with a line of ASCII in each (row, column) cell. A text file's other bytes stay."""
    if not sheet.delimiter:
        return _workbook_with_cells(name, data, sheet, cells, excerpt)

    # Latin-1 keeps any bytes as they are, and delimiters and digits are the same in all encodings but UTF-16.
    mark, encoding = next((one for one in _BYTE_ORDER_MARKS if data.startswith(one[0])), (b"", "latin-1"))
    lines = _raw_lines(data.removeprefix(mark).decode(encoding), sheet.delimiter)

    def saved(chosen: list[_RawLine]) -> bytes:
        return mark + "".join(sheet.delimiter.join(raw) + ending for raw, ending in chosen).encode(encoding)

    for row, (raw, _) in enumerate(lines):
        for column in range(len(sheet.rows[0])):
            if (text := cells.get((row, column))) is not None:
                raw += [""] * (column + 1 - len(raw))
                raw[column] = f'"{text}"' if sheet.delimiter in text or raw[column].startswith('"') else text
    meant = [[cells.get((y, x), text) for x, text in enumerate(line)] for y, line in enumerate(sheet.rows)]
    if read_sheets(name, saved(lines))[0].rows != meant:
        raise CourtroomError(f"{name} cannot be filled in as it is saved. Save it as CSV in UTF-8.")
    if excerpt:
        lines = [line for row, line in enumerate(lines) if row in excerpt.rows]
        lines = [([text for column, text in enumerate(raw) if column in excerpt.columns], end) for raw, end in lines]
    return saved(lines)


def _raw_lines(text: str, delimiter: str) -> list[_RawLine]:
    gap = re.escape(delimiter)
    cell = rf'( *"(?:[^"]|"")*"[^{gap}\r\n]*|[^{gap}\r\n]*)({gap}|\r\n?|\n|\Z)'
    lines, cells = [], []
    for raw, ending in re.findall(cell, text):
        cells.append(raw)
        if ending != delimiter:
            lines.append((cells, ending))
            cells = []
    return lines


def _workbook_with_cells(
    name: str, data: bytes, sheet: Sheet, cells: Mapping[tuple[int, int], str], excerpt: TableExcerpt | None
) -> bytes:
    # In an excerpt, a formula would lose the cells that it refers to.
    workbook, saved = _open_workbook(name, data, values_only=bool(excerpt)), io.BytesIO()
    page = workbook[sheet.title]
    for (row, column), text in cells.items():
        page.cell(row + 1, column + 1, float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else text)
    if excerpt:
        part = workbook.create_sheet()
        for row in sorted(excerpt.rows):
            part.append([page.cell(row + 1, column + 1).value for column in sorted(excerpt.columns)])
        for other in workbook.worksheets[:-1]:
            workbook.remove(other)
        part.title, workbook.active = sheet.title, 0
    workbook.save(saved)
    return saved.getvalue()


def _open_workbook(name: str, data: bytes, values_only: bool) -> Any:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions that it does not know.
            return load_workbook(io.BytesIO(data), data_only=values_only)
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise CourtroomError(f"{name} cannot be read as a workbook. Save it as .xlsx or CSV.") from error


def _text_sheet(name: str, data: bytes) -> Sheet:
    text = decode(data)
    if text is None or text.startswith("%PDF"):
        raise CourtroomError(f"{name} is not a table. Save it as .xlsx or as CSV in UTF-8.")
    declared = _DECLARED_DELIMITER.match(text)
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda one: _regular_rows(text, one))
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise CourtroomError(f"{name} cannot be read as CSV: {error}.") from error
    if declared:
        rows[0] = []
    rows = [[] if len(row) == 1 and row[0].startswith("```") else row for row in rows]  # Copied from a chat.
    return Sheet(_squared(name, rows), delimiter=delimiter)


def _regular_rows(text: str, delimiter: str) -> int:
    """How many rows this delimiter cuts into one and the same number of cells."""
    try:
        widths = Counter(map(len, csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _workbook_sheets(name: str, data: bytes, follow_links: bool) -> list[Sheet]:
    values = _open_workbook(name, data, values_only=True)
    formulas = _open_workbook(name, data, values_only=False) if follow_links else None
    sheets = []
    for sheet in values.worksheets:
        if sheet.sheet_state != "visible":
            continue
        # Formatting alone can stretch a sheet to a million rows, so only the cells that exist are visited.
        cells = {place: _cell_text(cell) for place, cell in sheet._cells.items()}
        if formulas:
            cells |= {place: link for place, cell in formulas[sheet.title]._cells.items() if (link := _address(cell))}
        filled = [place for place, text in cells.items() if text]
        height, width = (max((place[axis] for place in filled), default=0) for axis in (0, 1))
        _require_modest(name, height, width)
        rows = [[cells.get((row + 1, column + 1), "") for column in range(width)] for row in range(height)]
        sheets.append(Sheet(_squared(name, rows), title=sheet.title))
    return sheets


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and cell.number_format.endswith("%"):  # It shows 30%, and holds 0.3.
        return f"{round(value * 100, 2):g}%"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time() and "h" not in cell.number_format.lower():
        return value.date().isoformat()  # It shows a day, and holds that day's first moment.
    return "" if value is None else str(value)


def _address(cell: Any) -> str:
    """Where a cell leads, unless it shows an address itself: Excel keeps the old link when one is typed over."""
    if formula := _HYPERLINK.match(str(cell.value)):
        return formula[1]
    target = (cell.hyperlink.target or "") if cell.hyperlink else ""
    return target if target.startswith("http") and not re.search(r"://|\.\w+[/:]", str(cell.value)) else ""


def _squared(name: str, rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    _require_modest(name, len(rows), width)
    return [[_INVISIBLE.sub("", cell).strip() for cell in row] + [""] * (width - len(row)) for row in rows]


def _require_modest(name: str, height: int, width: int) -> None:
    if height > MOST_ROWS or width > MOST_COLUMNS:
        raise CourtroomError(f"{name} is over the limit of {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns.")
