"""The words of a PDF page, with their place and their ink."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from ctypes import c_ushort, create_string_buffer
from math import atan2, degrees, hypot
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from .geometry import Box
from .shapes import address_of, fill_of
from .sheet import PdfPage

_WORD = re.compile(r"[^\s\x00\x02\u200b\ufffe]+[\x02\ufffe]?")  # pdfium marks a hyphen that ends a line.
_BOLD = re.compile(rb"bold|black|heavy|cmbx|sfbx|medi\b", re.IGNORECASE)
_FEW_LETTERS = 8  # A page number, which is no reason to turn a page.


class Word(NamedTuple):
    text: str
    box: Box
    size: float  # In points, as printed.
    lightness: float
    inked: bool  # False where the PDF says to paint nothing.
    starts_line: bool
    bold: bool  # Known only for the first and last words of a line.
    address: bytes  # Of the object that paints it.
    turns: int  # The clockwise quarter turns that would set it upright.


class _Pen:
    """Reads words off a text page. Each call into pdfium counts, so it asks about one letter of each word."""

    def __init__(self, sheet: PdfPage, text_page: Any) -> None:
        self.sheet, self.text_page = sheet, text_page
        self.ends = raw.FS_RECTF(), raw.FS_RECTF()
        self.matrix, self.name = raw.FS_MATRIX(), create_string_buffer(128)

    def box(self, first: int, last: int) -> Box:
        a, b = self.ends
        raw.FPDFText_GetLooseCharBox(self.text_page, first, a)
        raw.FPDFText_GetLooseCharBox(self.text_page, last, b)
        return self.sheet.place(min(a.left, b.left), min(a.bottom, b.bottom), max(a.right, b.right), max(a.top, b.top))

    def is_bold(self, index: int) -> bool:
        self.name.value = b""
        raw.FPDFText_GetFontInfo(self.text_page, index, self.name, len(self.name), None)
        return bool(_BOLD.search(self.name.value))

    def word(self, match: re.Match[str], starts_line: bool, ends_line: bool) -> Word:
        first = match.start()
        item = raw.FPDFText_GetTextObject(self.text_page, first)
        lightness, opacity = fill_of(item)
        raw.FPDFText_GetMatrix(self.text_page, first, self.matrix)
        return Word(
            text=_spelling(match[0]),
            box=self.box(first, match.end() - 1),
            size=abs(raw.FPDFText_GetFontSize(self.text_page, first)) * hypot(self.matrix.c, self.matrix.d),
            lightness=lightness,
            inked=opacity > 0.05 and raw.FPDFTextObj_GetTextRenderMode(item) != raw.FPDF_TEXTRENDERMODE_INVISIBLE,
            starts_line=starts_line,
            bold=(starts_line or ends_line) and self.is_bold(first),
            address=address_of(item),
            turns=round((degrees(atan2(self.matrix.b, self.matrix.a)) - self.sheet.rotation) / 90) % 4,
        )


def _characters_of(text_page: Any) -> str:
    """The page's text, at the same indices as pdfium's characters."""
    handle = text_page.raw
    count = text_page.count_chars()
    units = (c_ushort * (2 * count + 1))()
    if raw.FPDFText_GetText(handle, 0, count, units) == count + 1:
        return "".join(map(chr, units[:count]))
    # The quick way dropped or split some characters, so its indices are off.
    return "".join(chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF)) for index in range(count))


def upright_sheet(document: pdfium.PdfDocument, number: int) -> tuple[PdfPage, list[Word]]:
    """A page and its words. If most are sideways or upside down, the page is turned, and stays so in this document."""
    sheet = PdfPage(document, number)
    words = list(_words_of(sheet))
    letters = Counter({0: _FEW_LETTERS})
    for word in words:
        letters[word.turns] += len(word.text)
    if turns := max(letters, key=letters.__getitem__):
        sheet.page.set_rotation((sheet.rotation + 90 * turns) % 360)
        sheet.page.close()
        sheet = PdfPage(document, number)
        words = list(_words_of(sheet))
    return sheet, words


def _words_of(sheet: PdfPage) -> Iterator[Word]:
    text_page = sheet.page.get_textpage()
    characters = _characters_of(text_page)
    pen = _Pen(sheet, text_page.raw)
    for line in re.finditer(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?", characters):
        matches = list(_WORD.finditer(characters, *line.span()))
        for match in matches:
            yield pen.word(match, match is matches[0], match is matches[-1])
    text_page.close()


def _spelling(word: str) -> str:
    if not word.isascii():  # Ligatures become letters, and halves of an emoji a whole one.
        word = unicodedata.normalize("NFKC", word.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))
    return word.replace("\x02", "-").replace("\ufffe", "-")
