"""A file's bytes to blocks, by what they hold. Markdown and Word go by way of HTML."""

import csv
import io
import re
from pathlib import PurePath

from courtroom.authoring.importing.document import Block, table
from courtroom.authoring.importing.html import html_blocks
from courtroom.authoring.importing.markdown import TABLE_RULE, markdown_as_html
from courtroom.authoring.importing.typed import with_typed_structure
from courtroom.authoring.importing.vocabulary import role_of
from courtroom.errors import CourtroomError
from courtroom.tables import read_sheets
from courtroom.text import decode

MOST_BYTES = 20_000_000
MOST_CHARACTERS = 2_000_000
_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")
_WEB_PAGE = re.compile(r"\s*<(!doctype|html|head|body|\?xml)", re.IGNORECASE)


def blocks_in(name: str, data: bytes) -> list[Block]:
    suffix = PurePath(name).suffix.lower()
    if len(data) > MOST_BYTES:
        raise CourtroomError(f"Rubric {name} is over the limit of {MOST_BYTES // 10**6} MB.")
    if data.lstrip().startswith(b"%PDF-"):
        from courtroom.authoring.importing.pdf import pdf_blocks

        return with_typed_structure(pdf_blocks(name, data))
    if data.startswith(b"PK\x03\x04"):
        return _word_blocks(name, data) if b"word/document" in data else _sheet_blocks(name, data)
    text = decode(data)
    if text is None or text.startswith("{\\rtf"):
        raise CourtroomError(f"Rubric {name} cannot be read. Save it as .docx, .xlsx, PDF or text, with no password.")
    if not text.strip():
        raise CourtroomError(f"Rubric {name} is empty.")
    if len(text) > MOST_CHARACTERS:
        raise CourtroomError(f"Rubric {name} is over the limit of {MOST_CHARACTERS:,} characters.")
    if suffix in (".html", ".htm") or _WEB_PAGE.match(text):
        return with_typed_structure(html_blocks(text))
    if not any(map(TABLE_RULE.fullmatch, text.split("\n"))) and (suffix in _SHEET_SUFFIXES or _is_csv(name, data)):
        return _sheet_blocks(name, data)
    return with_typed_structure(html_blocks(markdown_as_html(name, text)))


def _is_csv(name: str, data: bytes) -> bool:
    """Pasted text has no suffix to say so. In prose, few lines have the same number of commas."""
    try:
        (sheet,) = read_sheets(name, data)
    except CourtroomError:
        return False
    if sheet.delimiter == "\t":  # Tables among other text are found later, unless a spreadsheet quoted their cells.
        return b'\t"' in data
    rows = [row for row in sheet.rows if any(row)]
    is_spaced_as_prose = sheet.delimiter and data.count(f"{sheet.delimiter} ".encode()) == data.count(
        sheet.delimiter.encode()
    )
    if not rows or (is_spaced_as_prose and not any(map(role_of, rows[0]))):
        return False
    full = [row for row in rows if sum(map(bool, row)) >= max(2, len(row) - 2) and row[0][:2] not in ("- ", "* ")]
    return len(full) > max(1, len(rows) * 0.7)


def _sheet_blocks(name: str, data: bytes) -> list[Block]:
    sheets = read_sheets(name, data)
    if sheets[0].delimiter:
        _refuse_unquoted_commas(name, decode(data) or "", sheets[0].delimiter)
    if len(sheets) == 1:
        return [table(sheets[0].rows)]
    return [block for sheet in sheets for block in (Block(sheet.title, 2), table(sheet.rows))]


def _refuse_unquoted_commas(name: str, text: str, delimiter: str) -> None:
    """They would move every later cell under the wrong level."""
    first_line = text.partition("\n")[0]
    rows = csv.reader(io.StringIO(text), delimiter=delimiter if delimiter in first_line else ",", skipinitialspace=True)
    header = next(rows, [])
    for row in rows if len(header) > 2 and all(header) else ():
        if any(cell.strip() for cell in row[len(header) :]):
            advice = "Put quotation marks around a cell that holds a comma."
            raise CourtroomError(f"Rubric {name}, line {rows.line_num}: it has more cells than the header. {advice}")


def _word_blocks(name: str, data: bytes) -> list[Block]:
    import mammoth

    try:
        page = mammoth.convert_to_html(
            io.BytesIO(data), style_map="p[style-name='Title'] => h1:fresh", convert_image=lambda image: []
        )
    except Exception as error:  # mammoth lets through whatever its zip and XML readers raise.
        raise CourtroomError(f"Rubric {name} cannot be read as a Word file. Save it again as .docx.") from error
    return with_typed_structure(html_blocks(page.value))
