"""A PDF's pages and regions as PNG."""

import unicodedata
from difflib import SequenceMatcher

from PIL import Image, ImageChops, ImageDraw

from .geometry import Box
from .pictures import png_of
from .sheet import PdfPage, open_pdf
from .words import Word, upright_sheet

_PAGE_PIXELS = 1400  # On the longer side. Streamlit would shrink anything wider than 1,460 anew on every click.
_HIGHLIGHT = (255, 236, 130)
_LEAST_RUN = 3  # Words in a row, so that a stray "the" is not marked.


def page(data: bytes, number: int, mark: str) -> str:
    with open_pdf(data) as document:
        sheet, words = upright_sheet(document, number)
        image = _render(sheet, sheet.frame)
        marker = Image.new("RGB", image.size, "white")
        pen = ImageDraw.Draw(marker)
        for word in _marked(words, mark) if mark else ():
            if sheet.frame.touches(word.box):
                pen.rectangle(sheet.shares(word.box.grown(1.5)).scaled(*image.size), fill=_HIGHLIGHT)
        return png_of(ImageChops.multiply(image, marker))


def region(data: bytes, number: int, shares: tuple[float, float, float, float]) -> str:
    with open_pdf(data) as document:
        sheet, _ = upright_sheet(document, number)
        return png_of(_render(sheet, Box(*shares).scaled(sheet.frame.width, sheet.frame.height)))


def _render(sheet: PdfPage, box: Box) -> Image.Image:
    scale = min(4, _PAGE_PIXELS / max(box.width, box.height))
    return sheet.render(box, scale, scale)


def _marked(words: list[Word], passage: str) -> list[Word]:
    """The passage's words on the page. It may be shortened, or run on to the next page."""
    wanted = unicodedata.normalize("NFKC", passage).split()
    runs = SequenceMatcher(None, [word.text for word in words], wanted, autojunk=False).get_matching_blocks()
    least = min(_LEAST_RUN, len(wanted))
    return [word for start, _, size in runs if size >= least for word in words[start : start + size]]
